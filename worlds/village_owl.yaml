# The village again, with its places and people read from an OWL ontology. It has the same day.
version: 1
extends: village
ontology: ontology/village.ttl
# Nothing of these is kept from the YAML village.
places: null
profiles: null
people: null
