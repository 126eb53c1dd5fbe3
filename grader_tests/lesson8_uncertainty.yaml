middle:
  points: 1
  right:
    - 'def accuracy_interval(is_right, resamples): return tuple(np.quantile(is_right[resamples].mean(axis=1), [0.025, 0.975]))'
    - |
      def accuracy_interval(is_right, resamples):
          scores = [sum(is_right[rows]) / len(rows) for rows in resamples]
          return np.percentile(scores, 2.5), np.percentile(scores, 97.5)
  wrong:
    - {mistake: Wrong percentiles, swap: ['2.5, 97.5', '5, 95']}
    - {mistake: Wrong percentiles, swap: ['2.5, 97.5', '0.025, 0.975']}
more_rows:
  points: 1
  right:
    - positives_needed = 200
    - positives_needed = 50 * 2**2
  wrong:
    - {mistake: Width taken as 1 over n, code: positives_needed = 100}
winner:
  points: 1
  right:
    - winner_choice = "B"
    - winner_choice = "(b)"
  wrong:
    - {mistake: Chose option a, code: winner_choice = "a"}
    - {mistake: Chose option c, code: winner_choice = "c"}
