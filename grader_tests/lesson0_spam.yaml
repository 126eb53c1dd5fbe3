lost_mail:
  points: 1
  right:
    - |
      def lost_mail(truth, flags):
          return count(truth, flags, spam=False, flagged=True)
    - |
      def lost_mail(truth, flags):
          return sum(flags[i] and not truth[i] for i in range(len(truth)))
  wrong:
    - {mistake: False positives and false negatives swapped, swap: [flagged and not spam, spam and not flagged]}
    - {mistake: Both mistakes counted, swap: [flagged and not spam, flagged != spam]}
    - {mistake: Argument ignored, about: pasted number, code: 'def lost_mail(truth, flags): return 20'}
    - {mistake: Loop ends early, about: '`return` inside the loop', swap: ['    return lost', '        return lost']}
never_looks:
  points: 1
  right:
    - junk_choice = "D"
    - junk_choice = "(c) "
  wrong:
    - {mistake: Chose option b, code: junk_choice = "b"}
    - {mistake: Chose option a, code: junk_choice = "a"}
