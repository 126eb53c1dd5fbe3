macro:
  points: 1
  right:
    - 'def macro_recall(matrix): return sum(matrix[i, i] / matrix[i].sum() for i in range(len(matrix))) / len(matrix)'
    - 'def macro_recall(matrix): return (matrix / matrix.sum(axis=1, keepdims=True)).trace() / len(matrix)'
  wrong:
    - {mistake: Precision in place of recall, swap: [axis=1, axis=0]}
    - {mistake: Accuracy in place of a macro average, code: 'def macro_recall(matrix): return matrix.trace() / matrix.sum()'}
middle_class:
  points: 1
  right:
    - middle_precision = 0.4
    - middle_precision = 12 / 30
  wrong:
    - {mistake: Recall in place of precision, code: middle_precision = 0.6}
which_average:
  points: 1
  right:
    - average_choice = "A"
    - average_choice = "(a)"
  wrong:
    - {mistake: Chose option b, code: average_choice = "b"}
    - {mistake: Chose option c, code: average_choice = "c"}
