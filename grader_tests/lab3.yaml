outcomes:
  points: 3
  right:
    - |
      def count_outcomes(messages, threshold):
          flagged = [spam for score, spam in messages if score >= threshold]
          return [sum(flagged), len(flagged) - sum(flagged), sum(m[1] for m in messages) - sum(flagged)]
    - |
      def count_outcomes(messages, threshold):
          counts = {(True, 1): 0, (True, 0): 0, (False, 1): 0, (False, 0): 0}
          while messages:
              score, spam = messages[0]
              counts[not score < threshold, spam] += 1
              messages = messages[1:]
          return counts[True, 1], counts[True, 0], counts[False, 1]
  wrong:
    - {mistake: Score on the threshold not flagged, swap: ['>=', '>']}
    - {mistake: False positives and false negatives swapped, points: 1, swap: ['return caught, false_alarms, missed', 'return caught, missed, false_alarms']}
    - {mistake: Good mail counted as missed, points: 2, swap: ['elif spam:', 'else:']}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def count_outcomes(messages, threshold): return 3, 1, 1'}
    - {mistake: Argument ignored, about: a fixed threshold of 0.5, swap: ['>= threshold', '>= 0.5']}
    - {mistake: Same count for both errors, points: 2, swap: ['return caught, false_alarms, missed', 'return caught, missed, missed']}
    - {mistake: wrong value, swap: ['= score >=', '= round(score, 2) >=']}
ratios:
  points: 3
  right:
    - |
      def divide(top, bottom):
          try:
              return round(top / bottom, 3)
          except ZeroDivisionError:
              return float("nan")
      def precision_and_recall(caught, false_alarms, missed):
          return divide(caught, caught + false_alarms), divide(caught, caught + missed)
    - |
      import math
      def precision_and_recall(tp, fp, fn):
          return [tp / (tp + wrong) if tp + wrong > 0 else math.nan for wrong in (fp, fn)]
  wrong:
    - {mistake: 0.0 in place of nan, swap: [float("nan"), '0']}
    - {mistake: Precision in place of recall, swap: ['return precision, recall', 'return recall, precision']}
    - {mistake: Empty denominator not handled, swap: [' if all_spam else float("nan")', '']}
    - {mistake: 1.0 in place of nan, swap: [float("nan"), '1']}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def precision_and_recall(caught, false_alarms, missed): return 0.75, 0.75'}
    - {mistake: Same ratio twice, points: 1.5, swap: ['caught + missed', 'caught + false_alarms']}
minutes:
  points: 2
  right:
    - 'def minutes_lost(a, m, a_cost, m_cost): return sum([m_cost] * m + [a_cost] * a)'
    - |
      def minutes_lost(false_alarms, missed, alarm_minutes=5, miss_minutes=1):
          total = miss_minutes * missed
          total += alarm_minutes * false_alarms
          return float(total)
  wrong:
    - {mistake: Costs swapped, swap: [alarm_minutes + missed * miss_minutes, miss_minutes + missed * alarm_minutes]}
    - {mistake: Argument ignored, swap: [' * miss_minutes', '']}
    - {mistake: Argument ignored, about: pasted number, code: 'def minutes_lost(false_alarms, missed, alarm_minutes, miss_minutes): return 23'}
cheapest:
  points: 2
  right:
    - |
      import numpy as np
      def cheapest_thresholds(thresholds, costs): return np.compress(np.isclose(costs, min(costs)), thresholds)
    - 'def cheapest_thresholds(thresholds, costs): return {thresholds[i] for i in range(len(costs)) if costs[i] <= min(costs)}'
    - |
      def cheapest_thresholds(thresholds, costs):
          best, kept = float("inf"), []
          for threshold, cost in zip(thresholds, costs):
              if cost < best:
                  best, kept = cost, []
              if cost == best:
                  kept.insert(0, threshold)
          return kept
  wrong:
    - {mistake: Tie not reported, swap: ['== lowest]', '== lowest][:1]']}
    - {mistake: Cost in place of threshold, swap: ['[threshold for', '[cost for']}
    - {mistake: wrong value, swap: [min(, max(]}
    - {mistake: Argument ignored, about: pasted numbers, code: 'def cheapest_thresholds(thresholds, costs): return [0.9, 0.7, 0.5]'}
    - {mistake: wrong value, swap: ['cost == lowest', 'round(cost) == round(lowest)']}
