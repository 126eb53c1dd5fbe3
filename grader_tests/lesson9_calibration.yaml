brier:
  points: 1
  right:
    - 'def brier(y_true, y_prob): return sum((p - y) ** 2 for y, p in zip(y_true, y_prob)) / len(y_true)'
    - brier = brier_score_loss
  wrong:
    - {mistake: Gaps not squared, swap: [((y_prob - y_true) ** 2), abs(y_prob - y_true)]}
    - {mistake: Sum in place of mean, swap: [mean, sum]}
umbrella:
  points: 1
  right:
    - rain_threshold = 0.1
    - rain_threshold = 1 - 9 / 10
  wrong:
    - {mistake: Costs swapped, code: rain_threshold = 0.9}
    - {mistake: Ratio of the costs, code: rain_threshold = 0.111}
halved:
  points: 1
  right:
    - halved_choice = "B"
    - halved_choice = "(b)"
  wrong:
    - {mistake: Chose option a, code: halved_choice = "a"}
    - {mistake: Chose option c, code: halved_choice = "c"}
