from labkit.drawn import id_given
from labkit.work import Work

def check_id(work: Work) -> str:
    return id_given(work)

from labkit.drawn import Counts
check_cells = Counts(names=['tp', 'fp', 'fn', 'tn'])
from labkit.drawn import Ratios
check_accuracy = Ratios(names=['accuracy', 'baseline'])
check_ratios = Ratios(names=['precision', 'recall', 'f1'])
check_undefined = Ratios(names=['monday_precision', 'monday_recall', 'total_precision', 'total_recall'])
from labkit.drawn import Numbers
check_cheapest = Numbers(names=['best_threshold', 'lowest_cost'])
check_implied = Ratios(names=['implied_threshold'])
check_point = Ratios(names=['tpr', 'fpr'])
check_auc = Ratios(names=['auc'])
check_expected = Counts(names=['expected_tp', 'expected_fp'])
check_flagged = Ratios(names=['chance_ill'])
from labkit.drawn import Letters
check_leak = Letters(names=['leaky_step'])


QUESTIONS = {'id': {'title': 'Your id',
        'lesson': None,
        'praise': 'passes this check. The grader tries more.',
        'points': 0.0,
        'has_test': True,
        'section': ''},
 'cells': {'title': 'Question 1',
           'lesson': 2,
           'praise': 'passes this check. The grader tries more.',
           'points': 2.0,
           'has_test': True,
           'section': 'matrix'},
 'accuracy': {'title': 'Question 2',
              'lesson': 1,
              'praise': 'passes this check. The grader tries more.',
              'points': 2.0,
              'has_test': True,
              'section': 'matrix'},
 'ratios': {'title': 'Question 3',
            'lesson': 4,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': 'ratios'},
 'undefined': {'title': 'Question 4',
               'lesson': 3,
               'praise': 'passes this check. The grader tries more.',
               'points': 3.0,
               'has_test': True,
               'section': 'undefined'},
 'cheapest': {'title': 'Question 5',
              'lesson': 6,
              'praise': 'passes this check. The grader tries more.',
              'points': 2.0,
              'has_test': True,
              'section': 'cost'},
 'implied': {'title': 'Question 6',
             'lesson': 9,
             'praise': 'passes this check. The grader tries more.',
             'points': 1.0,
             'has_test': True,
             'section': 'cost'},
 'point': {'title': 'Question 8',
           'lesson': 7,
           'praise': 'passes this check. The grader tries more.',
           'points': 2.0,
           'has_test': True,
           'section': 'roc'},
 'auc': {'title': 'Question 9',
         'lesson': 7,
         'praise': 'passes this check. The grader tries more.',
         'points': 2.0,
         'has_test': True,
         'section': 'roc'},
 'expected': {'title': 'Question 10',
              'lesson': 10,
              'praise': 'passes this check. The grader tries more.',
              'points': 2.0,
              'has_test': True,
              'section': 'base_rate'},
 'flagged': {'title': 'Question 11',
             'lesson': 10,
             'praise': 'passes this check. The grader tries more.',
             'points': 1.0,
             'has_test': True,
             'section': 'base_rate'},
 'leak': {'title': 'Question 13',
          'lesson': 11,
          'praise': 'passes this check. The grader tries more.',
          'points': 1.0,
          'has_test': True,
          'section': 'leak'}}
