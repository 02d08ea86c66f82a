from geoparser import parse

WEDNESDAY = "2024-03-06"


def incidents(text, published=WEDNESDAY, **options):
    return parse(text, published=published, **options).incidents


def the_incident(text, published=WEDNESDAY, **options):
    (incident,) = incidents(text, published, **options)
    return incident


def summary(text, published=WEDNESDAY):
    return [(it.type, it.place and it.place.name) for it in incidents(text, published)]
