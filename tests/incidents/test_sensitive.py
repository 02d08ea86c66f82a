import pytest

from geoparser import parse


@pytest.mark.parametrize(
    "text",
    [
        "A woman was raped in Linstead.",
        "WOMAN GANG-RAPED",
        "A Chapelton woman was charged with trafficking a 15-year-old girl.",
        "Two sisters were trafficked, and the girl was sold for prostitution.",
        "A Chapelton man was charged after posting nude photos of his ex-girlfriend.",
        "A teacher sent explicit messages to a pupil.",
        "A woman found murdered in Linstead had been sexually assaulted.",
        "Robbers took her phone in Linstead, and one sexually\nmolested her.",
        "The police in Lucea have charged him with buggery and indecent assault.",
        "He is charged with having sexual intercourse with a person under 16.",
        "A pastor is accused of carnal abuse.",
        "A taxi driver allegedly had sex with a 14-year-old.",
        "A man is accused of grooming a schoolgirl online.",
        "A coach touched a student inappropriately.",
        "She told the court that he forced himself on her.",
        "Detectives from CISOCA went to the home in Linstead.",
        "Three teenagers were rescued from human trafficking in Negril.",
        "A father has been charged with cruelty to a child.",
        "A five-year-old boy was beaten to death by his stepfather in Linstead.",
        "A mother has been charged after her baby was burnt with an iron.",
        "The girl, 9, lives with an aunt. Neighbours say she was abused for years.",
        "A teacher flogged a 10-year-old in Linstead.",
        "Girl, 13, pregnant; stepfather sought",
        "The tenant testified that she woke to find her landlord on top of her.",
        "Reports of child abuse rose last year.",
    ],
)
def test_a_sexual_offence_or_child_abuse_is_flagged_whatever_the_type(text):
    assert parse(text).sensitive


def test_a_headline_given_apart_is_read_too():
    assert parse("A man of Linstead is in custody.", title="Arrest in rape case").sensitive


@pytest.mark.parametrize(
    "text",
    [
        "Thieves stole grapes, grapefruit and drapes in Linstead.",
        "A visitor from Sussex and one from Essex were robbed in Negril.",
        "The therapist scraped his knee, and traffic moved rapidly in Middlesex.",
        "The clinic in May Pen offers sexual and reproductive health advice.",
        "A girl was injured in a crash in Linstead.",
        "A man was beaten in Linstead.",
        "Two men were held for trafficking cocaine in Linstead.",
        "Drug abuse is rising, the minister said.",
        "A unisex salon was robbed in Linstead.",
    ],
)
def test_look_alike_words_are_not_flagged(text):
    assert not parse(text).sensitive


@pytest.mark.parametrize("harm", ["beaten by her mother", "killed by her mother", "raped", "stabbed"])
def test_a_denied_report_of_harm_to_a_child_is_sensitive_too(harm):
    assert parse(f"The police have dismissed reports that a child was {harm} in Linstead.").sensitive


@pytest.mark.parametrize("deed", ["beaten to death", "stabbed to death", "fatally stabbed", "strangled"])
def test_a_child_who_dies_of_ill_treatment_is_shielded_too(deed):
    assert parse(f"A 10-year-old boy was {deed} in Bog Walk on Tuesday.").sensitive
    assert not parse(f"A 40-year-old man was {deed} in Bog Walk on Tuesday.").sensitive


@pytest.mark.parametrize(
    "text",
    [
        "A man was charged with wounding his 11-year-old son in Hayes.",
        "A mother was charged with starving her child in Hayes.",
        "A woman was held after her two toddlers were left unattended in Linstead.",
        "A man is accused of troubling a girl, 9, in Hayes.",
        "A constable had a relationship with a 14-year-old.",
        "A child predator was jailed.",
        "A father was arrested for abusing his daughter after years of alcohol abuse.",
        "A teacher is suspected of grooming a 13-year-old. The school's grooming policy was not at issue.",
        "A baby was abandoned in Morant Bay.",
        "Three women were trafficked to Negril.",
        "A helper was held in domestic servitude.",
        "A woman was charged with procuring a minor.",
    ],
)
def test_the_wording_of_charges_and_of_euphemism_is_flagged(text):
    assert parse(text).sensitive


@pytest.mark.parametrize(
    "text",
    [
        "A man who was beaten in Hayes had minor injuries.",
        "A man stabbed his baby mother in Hayes.",
        "Students attended a talk on drug abuse.",
        "The school has new grooming rules for students.",
        "The ministry is procuring tablets for children.",
        "A toddler drowned in an abandoned pit.",
        "A teacher was attacked by a parent in Yallahs.",
    ],
)
def test_words_that_only_sound_like_harm_to_a_child_or_a_sexual_offence_are_not(text):
    assert not parse(text).sensitive
