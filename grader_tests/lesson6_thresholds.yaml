flag:
  points: 1
  right:
    - 'def flag(scores, threshold): return [not score < threshold for score in scores]'
    - |
      import numpy
      def flag(scores, threshold):
          return numpy.array(scores) >= threshold
  wrong:
    - {mistake: Score on the threshold not flagged, swap: ['>=', '>']}
    - {mistake: Nothing returned, swap: [return flags, print(flags)]}
    - {mistake: Argument ignored, about: pasted list, code: 'def flag(scores, threshold): return [False, True, True]'}
raise_it:
  points: 1
  right:
    - raise_choice = "B"
    - raise_choice = "(b) "
  wrong:
    - {mistake: Chose option a, code: raise_choice = "a"}
    - {mistake: Chose option c, code: raise_choice = "c"}
