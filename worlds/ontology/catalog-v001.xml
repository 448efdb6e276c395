<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Tells Protégé where the imported vocabulary is. SimRob does not read this file. -->
<catalog prefer="public" xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
    <uri id="SimRob's vocabulary" name="urn:simrob:town" uri="town.ttl"/>
</catalog>
