"""English words that take a capital, or look like names, and identify nobody."""

from functools import cache

from sottovoce.redaction.sounds import Sound


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = _words(
    """dr doctor mr mister mrs missus misses ms miss mx prof professor nurse sister brother sir madam aunt auntie
    uncle mum mom mummy mommy mama mother dad daddy papa father grandma grandpa granny grandad nan nana"""
)

GRAMMAR = _words(
    """a an the i you he she it we they me him her us them my your his its our their this that these those there here
    am is are was were be been do does did have has had will would can could may might must shall should not no yes
    and or but so if as than then when where what who why how of in on at to for from with by up out off about
    oh ah um uh hmm well just now all some any one very too also like okay ok yeah"""
)

_CALENDAR = _words("monday tuesday wednesday thursday friday saturday sunday christmas easter ramadan thanksgiving")

_EVERYDAY = _words("god lord bible tv dvd pc am pm id internet wi fi wifi english covid")

# A clinician needs to hear these, and an entity model takes many of them for people or companies.
_CONDITIONS = _words(
    """gp er icu nhs mri ct ecg ekg eeg ect tms cbt dbt emdr adhd ocd ptsd bpd ibs copd hiv aids ssri snri maoi bdi phq
    gad bmi iv ivf dna lsd mdma thc cbd aa parkinson alzheimer crohn asperger tourette hodgkin hashimoto"""
)
_MEDICINES = _words(
    """abilify adderall advil ambien amitriptyline aripiprazole ativan bupropion buspar buspirone celexa cipralex
    citalopram clonazepam clozapine concerta cymbalta depakote diazepam duloxetine effexor escitalopram fluoxetine
    gabapentin haldol haloperidol ibuprofen ketamine klonopin lamictal lamotrigine latuda lexapro lithium lorazepam
    lyrica melatonin metformin methadone mirtazapine naltrexone olanzapine oxycontin paracetamol paroxetine paxil
    pregabalin pristiq propranolol prozac quetiapine remeron risperdal risperidone ritalin seroquel seroxat
    sertraline suboxone trazodone tylenol valium valproate venlafaxine vyvanse wellbutrin xanax zoloft zolpidem
    zopiclone zyprexa"""
)

_CLINICAL = _CONDITIONS | _MEDICINES
_ORDINARY = TITLES | _CALENDAR | _EVERYDAY | _CLINICAL


def is_ordinary(word: str) -> bool:
    """Whisper seldom spells a medicine right, so a long one is known by its sound."""
    if word.lower() in _ORDINARY or word.lower().removesuffix("s") in _CALENDAR | _CLINICAL:
        return True
    return word.istitle() and len(word) > 5 and any(map(Sound.of(word).matches, _medicines()))


@cache
def _medicines() -> list[Sound]:
    return [sound for sound in map(Sound.of, _MEDICINES) if len(sound.consonants) > 3]
