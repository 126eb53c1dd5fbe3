from labkit import expect
from labkit.work import Work

def check_cells(work: Work) -> str:
    expect.counts(work, ["true_negatives", "false_positives", "false_negatives", "true_positives"])
    return expect.FORM_ONLY


def check_baseline(work: Work) -> str:
    expect.counts(work, ["model_right", "majority_right"])
    return expect.FORM_ONLY


def check_ratios(work: Work) -> str:
    expect.ratios(work, ["parcel_precision", "parcel_recall", "swapped_precision"])
    return expect.FORM_ONLY


def check_undefined(work: Work) -> str:
    expect.ratios(work, ["silent_precision", "silent_recall"])
    return expect.FORM_ONLY


def check_f1(work: Work) -> str:
    expect.ratios(work, ["parcel_f1", "always_late_f1"])
    return expect.FORM_ONLY


def check_teams(work: Work) -> str:
    for name in ("refunds_metric", "medicines_metric"):
        expect.word(work.value(name), expect.METRICS, f"`{name}`")
    return expect.FORM_ONLY


def check_script(work: Work) -> str:
    expect.ratios(work, ["printed_precision", "printed_recall", "printed_accuracy"])
    return expect.FORM_ONLY


def check_claims(work: Work) -> str:
    for claim in ("precision", "recall", "accuracy"):
        value = work.value(f"{claim}_claim_holds")
        if not isinstance(value, int) or value not in (0, 1):
            expect.wrong_form(
                f"`{claim}_claim_holds` should be True or False, with no quotes.", value
            )
    return expect.FORM_ONLY


QUESTIONS = {'cells': {'title': 'Question 1a',
           'lesson': 2,
           'praise': 'passes this check. The grader tries more.',
           'points': 2.0,
           'has_test': True,
           'section': ''},
 'baseline': {'title': 'Question 1b',
              'lesson': 1,
              'praise': 'passes this check. The grader tries more.',
              'points': 1.0,
              'has_test': True,
              'section': ''},
 'ratios': {'title': 'Question 2a',
            'lesson': 3,
            'praise': 'passes this check. The grader tries more.',
            'points': 2.0,
            'has_test': True,
            'section': ''},
 'undefined': {'title': 'Question 2b',
               'lesson': 3,
               'praise': 'passes this check. The grader tries more.',
               'points': 1.0,
               'has_test': True,
               'section': ''},
 'f1': {'title': 'Question 3a',
        'lesson': 4,
        'praise': 'passes this check. The grader tries more.',
        'points': 2.0,
        'has_test': True,
        'section': ''},
 'teams': {'title': 'Question 3b',
           'lesson': 5,
           'praise': 'passes this check. The grader tries more.',
           'points': 1.0,
           'has_test': True,
           'section': ''},
 'script': {'title': 'Question 4a',
            'lesson': 2,
            'praise': 'passes this check. The grader tries more.',
            'points': 2.0,
            'has_test': True,
            'section': ''},
 'claims': {'title': 'Question 4b',
            'lesson': 2,
            'praise': 'passes this check. The grader tries more.',
            'points': 1.0,
            'has_test': True,
            'section': ''}}
