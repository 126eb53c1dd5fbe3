expected:
  points: 1
  right:
    - |
      def expected_counts(tpr, fpr, prevalence, people):
          ill = prevalence * people
          return [ill * tpr, (people - ill) * fpr]
    - 'def expected_counts(tpr, fpr, prevalence, people): return people * np.array([tpr * prevalence, fpr - fpr * prevalence])'
  wrong:
    - {mistake: FPR taken of everyone, points: 0.5, swap: [' * (1 - prevalence)', '']}
test_result:
  points: 1
  right:
    - chance_ill = 0.5
    - chance_ill = 0.99 * 0.01 / (0.99 * 0.01 + 0.01 * 0.99)
  wrong:
    - {mistake: Base rate ignored, code: chance_ill = 0.99}
    - {mistake: Percentage in place of a share, code: chance_ill = 50}
weights:
  points: 1
  right:
    - weights_choice = "A"
    - weights_choice = "(a)"
  wrong:
    - {mistake: Chose option b, code: weights_choice = "b"}
    - {mistake: Chose option c, code: weights_choice = "c"}
