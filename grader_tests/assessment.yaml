cells:
  points: 2
  right:
    - true_negatives, false_positives, false_negatives, true_positives = 161.0, 27.0, 3.0, 9.0
    - "import numpy\ntrue_negatives, false_positives, false_negatives, true_positives = numpy.array([[161, 27], [3, 9]]).ravel()"
  wrong:
    - {mistake: False positives and false negatives swapped, points: 1, swap: ["27\nfalse_negatives = 3", "3\nfalse_negatives = 27"]}
    - {mistake: Reversed labels, about: hits read from the top left, code: 'true_positives, false_negatives, false_positives, true_negatives = 161, 27, 3, 9'}
    - {mistake: wrong value, about: the housing model's numbers pasted, code: 'true_negatives, false_positives, false_negatives, true_positives = 472, 2, 125, 1'}
baseline:
  points: 1
  right:
    - model_right, majority_right = 170, 188
    - model_right = 200 - 30; majority_right = 0.94 * 200
  wrong:
    - {mistake: Baseline counted from the wrong cells, points: 0.5, swap: [161 + 27, 161 + 3]}
    - {mistake: wrong value, points: 0.5, swap: [161 + 9, '9']}
ratios:
  points: 2
  right:
    - parcel_precision, parcel_recall, swapped_precision = 0.25, 0.75, 0.75
    - "from fractions import Fraction\nparcel_precision = Fraction(1, 4)\nparcel_recall = swapped_precision = Fraction(9, 12)"
  wrong:
    - {mistake: Swap ignored, points: 1.33, swap: [swapped_precision = 9 / (9 + 3), swapped_precision = 0.25]}
    - {mistake: Recall in place of precision, swap: [(9 + 27), (9 + 3)]}
    - {mistake: Wrong form, code: 'parcel_precision, parcel_recall, swapped_precision = 25, 75, 75'}
undefined:
  points: 1
  right:
    - "import numpy as np\nsilent_precision, silent_recall = np.nan, 0"
    - "import math\nsilent_precision, silent_recall = math.nan, 0.0"
  wrong:
    - {mistake: 0.0 in place of nan, swap: [float("nan"), '0.0']}
    - {mistake: nan in place of a measured 0.0, swap: [0 / 12, float("nan")]}
    - {mistake: 1.0 in place of nan, points: 0.5, swap: [float("nan"), '1.0']}
  harmless:
    0 / 12 → 0 * 12: It is still 0.
    0 / 12 → 0 // 12: It is still 0.
    12 → 11: It is still 0.
    12 → 13: It is still 0.
f1:
  points: 2
  right:
    - parcel_f1, always_late_f1 = 0.375, 0.113
    - parcel_f1 = 2 / (4 + 1.333); always_late_f1 = 2 / (16.667 + 1)
    - parcel_f1 = 2 / (4 + 4 / 3); always_late_f1 = 2 * 0.06 / 1.06
  wrong:
    - {mistake: Plain mean in place of F1, points: 1, swap: [2 * 9 / (2 * 9 + 27 + 3), (0.25 + 0.75) / 2]}
    - {mistake: wrong value, about: the housing model's numbers pasted, code: 'parcel_f1, always_late_f1 = 0.016, 0.347'}
teams:
  points: 1
  right:
    - refunds_metric, medicines_metric = "Precision", "Recall"
    - refunds_metric = 'precision score'; medicines_metric = 'RECALL'
  wrong:
    - {mistake: Metric does not match the question, code: 'refunds_metric, medicines_metric = "recall", "precision"'}
script:
  points: 2
  right:
    - printed_precision, printed_recall, printed_accuracy = 0.791, 0.996, 0.788
    - printed_precision, printed_recall, printed_accuracy = 0.7906, 472 / 474, 0.788
    - printed_precision, printed_recall, printed_accuracy = 0.7906, 0.995, 0.787 + 0.002
  wrong:
    - {mistake: Reversed labels, points: 0.67, about: 'the true scores, 0.333 and 0.008', code: 'printed_precision, printed_recall, printed_accuracy = 0.333, 0.008, 0.788'}
    - {mistake: False positives and false negatives swapped, points: 0.67, about: 0.996 and then 0.791, code: 'printed_precision, printed_recall, printed_accuracy = 0.996, 0.791, 0.788'}
    - {mistake: wrong value, points: 1.33, held: true, about: '474 / 600, which is also the precision truncated', swap: [472 / (472 + 125), 474 / 600]}
claims:
  points: 1
  right:
    - precision_claim_holds = recall_claim_holds = False; accuracy_claim_holds = not False
    - precision_claim_holds, recall_claim_holds, accuracy_claim_holds = 0, 0, 1
  wrong:
    - {mistake: wrong value, swap: ['True', 'False']}
    - {mistake: wrong value, swap: ['False', 'True']}
