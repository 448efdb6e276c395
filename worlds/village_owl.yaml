# The same day as in `village`, but the places and people are read from an OWL ontology.
version: 1
extends: village
ontology: ontology/village.ttl
# Nothing of these is kept from the YAML village.
places: null
profiles: null
people: null
