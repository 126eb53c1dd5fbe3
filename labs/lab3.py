# ---
# jupyter:
#   fourcells: {order: 110, minutes: 25}
# ---

# %% [markdown]
# # Lab 3: Choosing a spam threshold
#
# You look after a spam filter, and must decide where to set its threshold. You will write four
# small functions that make the choice from the cost of each mistake.
#
# You need lessons 0 and 6, lists and loops. The grader also tries your functions on messages that
# you have not seen. You do not need to round. If you round, keep at least three decimals.
#
# Each message is a pair: its score, and 1 if it is spam or 0 if it is not. A message is flagged
# when its score is **at or above** the threshold. In the code, `caught` counts the true positives,
# `false_alarms` the false positives, and `missed` the false negatives. Run this cell first.

# %%
import labkit

messages = [(0.95, 1), (0.9, 1), (0.8, 0), (0.7, 1), (0.6, 0)]
messages += [(0.5, 1), (0.4, 0), (0.3, 0), (0.2, 0), (0.1, 0)]
thresholds = [0.9, 0.7, 0.5, 0.3]

# %% [markdown]
# ## Count what happens

# %% [markdown] question="outcomes" points=3 lesson=6 topic="counting outcomes"
# Write `count_outcomes(messages, threshold)`. It returns three counts, in this order: the true
# positives (spam that is caught), the false positives (false alarms), and the false negatives (spam
# that is missed). There is at least one message, and they can come in any order.
#
# `count_outcomes([(0.9, 1), (0.6, 0), (0.7, 0)], 0.6)` is `(1, 2, 0)`.
#
# Hint: Keep three counters. A loop can unpack each pair, as in `for name, age in people:`.
#
# Hint: Ask two questions of each message: is it flagged, and is it spam? Three of the four cases
# add 1 to a counter. End with `return` and the three counters, separated by commas.


# %%
def count_outcomes(messages, threshold):
    ### BEGIN SOLUTION
    caught = false_alarms = missed = 0
    for score, spam in messages:
        is_flagged = score >= threshold
        if is_flagged and spam:
            caught += 1
        elif is_flagged:
            false_alarms += 1
        elif spam:
            missed += 1
    return caught, false_alarms, missed
    ### END SOLUTION


# %% [markdown] question="ratios" points=3 lesson=0 topic="precision and recall"
# Write `precision_and_recall(caught, false_alarms, missed)`. It returns the precision and then the
# recall. If a denominator is 0, that ratio is undefined: give `float("nan")` for it.
#
# `precision_and_recall(3, 1, 2)` is `(0.75, 0.6)`.
#
# Hint: Precision is a share of the flagged messages. Recall is a share of the spam.
#
# Hint: Work out each denominator first. Use `if` to divide only when it is more than 0.


# %%
def precision_and_recall(caught, false_alarms, missed):
    ### BEGIN SOLUTION
    all_flagged = caught + false_alarms
    all_spam = caught + missed
    precision = caught / all_flagged if all_flagged else float("nan")
    recall = caught / all_spam if all_spam else float("nan")
    return precision, recall
    ### END SOLUTION


# %% [markdown]
# Here are your two functions at work on the ten messages. Watch one ratio rise as the other falls.

# %%
print("threshold  caught  false alarms  missed  precision  recall")
for threshold in thresholds:
    caught, alarms, missed = count_outcomes(messages, threshold)
    precision, recall = precision_and_recall(caught, alarms, missed)
    print(f"{threshold:9} {caught:7} {alarms:13} {missed:7} {precision:10.3f} {recall:7.3f}")

# %% [markdown]
# ## Count the cost

# %% [markdown] question="minutes" points=2 lesson=6 topic="the cost of mistakes"
# Write `minutes_lost(false_alarms, missed, alarm_minutes, miss_minutes)`. It returns the total time
# lost, when each false positive takes `alarm_minutes` to put right and each false negative takes
# `miss_minutes`. The minutes need not be whole numbers.
#
# `minutes_lost(2, 3, 10, 1)` is `23`.
#
# Hint: Work out the time lost to each kind of mistake separately.
#
# Hint: Multiply each count by the minutes for that kind of mistake, and add the two.


# %%
def minutes_lost(false_alarms, missed, alarm_minutes, miss_minutes):
    ### BEGIN SOLUTION
    return false_alarms * alarm_minutes + missed * miss_minutes
    ### END SOLUTION


# %% [markdown] question="cheapest" points=2 lesson=6 topic="the cheapest threshold"
# Write `cheapest_thresholds(thresholds, costs)`. The two lists go together: the first cost belongs
# to the first threshold, and so on. They are not empty, and they can be in any order. It returns a
# list of **every** threshold that has the lowest cost, in any order.
#
# `cheapest_thresholds([0.2, 0.4, 0.6], [7, 3, 3])` is `[0.4, 0.6]`.
#
# Hint: `min(costs)` is the lowest cost. More than one threshold may have it.
#
# Hint: Start with an empty list, and loop over `zip(thresholds, costs)`. Append each threshold
# whose cost equals the lowest.


# %%
def cheapest_thresholds(thresholds, costs):
    ### BEGIN SOLUTION
    lowest = min(costs)
    return [threshold for threshold, cost in zip(thresholds, costs) if cost == lowest]
    ### END SOLUTION


# %% [markdown]
# Now put it all together. A missed message takes 1 minute. We try a false alarm at 5 minutes, and
# then at 1.

# %%
for alarm_minutes in [5, 1]:
    costs = []
    for threshold in thresholds:
        caught, alarms, missed = count_outcomes(messages, threshold)
        costs.append(minutes_lost(alarms, missed, alarm_minutes, 1))
    cheapest = cheapest_thresholds(thresholds, costs)
    print(f"a false alarm takes {alarm_minutes}: costs {costs}, cheapest {cheapest}")

# %% [markdown]
# When several thresholds tie, the costs cannot choose between them, and it is honest to say so.
#
# ## Another job for the same filter
#
# Imagine that the ten scores came from a bank's check on card payments, and that 1 means fraud.
# Type in the costs that you think a bank would face, and move the slider.

# %%
labkit.explore(
    [spam for score, spam in messages],
    [score for score, spam in messages],
    names=["genuine", "fraud"],
)

# %% [markdown] question="compare" points=3 topic="thresholds for two uses"
# In three to five sentences, choose one of the four thresholds for a personal mailbox, and one for
# the bank's fraud check. For each, say which mistake costs more, and what you give up by your
# choice.
#
# Hint: What happens to someone after a false positive in each case? And after a false negative?
#
# Hint: Make up a cost for each mistake, and find the cheapest threshold. Then read its precision
# and recall from your table.

# %% [markdown]
# **Model-written answer.** In a mailbox a false positive hides real mail, while a false negative
# takes a moment to delete, so I would use 0.9. It loses 2 minutes and no good mail, at the price of
# letting half of the spam through. For the bank a false negative is stolen money, while a false
# positive is one text message to the customer, so I would use 0.5. It catches all 4 frauds at the
# price of 2 false positives, and 0.3 would add more of them and catch no more.
#
# **Rubric.** Accept other thresholds if they follow from the costs that the student states.
#
# - 1 point: a mailbox threshold, tied to its costlier mistake.
# - 1 point: a bank threshold, tied to its costlier mistake.
# - 1 point: says what each choice gives up, with a count or a ratio.
