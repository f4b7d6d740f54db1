"""English words that take a capital, or look like names, and identify nobody."""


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

_EVERYDAY = _words("god lord jesus christ bible tv dvd pc am pm id internet wi fi wifi english covid")

# A clinician needs to hear these, and an entity model takes many of them for people or companies.
_CLINICAL = _words(
    """gp er icu nhs mri ct ecg ekg eeg ect tms cbt dbt emdr adhd ocd ptsd bpd ibs copd hiv aids ssri snri maoi bdi phq
    gad bmi iv ivf dna lsd mdma thc cbd aa parkinson alzheimer crohn asperger tourette hodgkin hashimoto
    abilify adderall advil ambien amitriptyline aripiprazole ativan bupropion buspar buspirone celexa cipralex
    citalopram clonazepam clozapine concerta cymbalta depakote diazepam duloxetine effexor escitalopram fluoxetine
    gabapentin haldol haloperidol ibuprofen ketamine klonopin lamictal lamotrigine latuda lexapro lithium lorazepam
    lyrica melatonin metformin methadone mirtazapine naltrexone olanzapine oxycontin paracetamol paroxetine paxil
    pregabalin pristiq propranolol prozac quetiapine remeron risperdal risperidone ritalin seroquel seroxat
    sertraline suboxone trazodone tylenol valium valproate venlafaxine vyvanse wellbutrin xanax zoloft zolpidem
    zopiclone zyprexa"""
)

_ORDINARY = TITLES | GRAMMAR | _CALENDAR | _EVERYDAY | _CLINICAL


def is_ordinary(word: str) -> bool:
    return word.lower() in _ORDINARY or word.lower().removesuffix("s") in _CALENDAR | _CLINICAL
