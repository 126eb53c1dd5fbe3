# ---
# jupyter:
#   fourcells: {order: 300, minutes: 45}
# ---

# %% [markdown]
# # Exam: Judging a classifier
#
# You have your own numbers, so your answers will differ from your neighbour's.
#
# 1. Type your id below, and choose *Run All*. The questions then appear with your numbers.
# 2. Work each answer out, and type it in place of the `...`. You may type a calculation, such as `3
#    / 7`. If you round a ratio, keep at least three decimals. You may use a rounded ratio to work
#    out another ratio. Counts and costs must be exact. Write an undefined value as `float("nan")`.
# 3. The checks look only at the form of an answer. They do not say whether it is right.
#
# A row is predicted positive when its score is **at or above** the threshold.

# %% [markdown] question="id" points=0 topic="the id"
# Set `student_id` to your student id, in quotes. Letter case and spaces do not matter. Do not
# change it afterwards, because your numbers would change too.

# %%
student_id = ...
### BEGIN SOLUTION
student_id = "example"
### END SOLUTION

# %% [markdown] section="matrix"
# ## The confusion matrix
#
# A model predicts which parcels will be late. A late parcel is `True`, and is the positive class.
# `confusion_matrix(y_true, y_pred, labels={{labels}})` gives `[[{{a}}, {{b}}], [{{c}}, {{d}}]]`.

# %% [markdown] question="cells" points=2 lesson=2 topic="the four cells"
# Give the four counts.

# %%
# The rows are the true class and the columns the predicted class, both in the order {{labels}}.
# So TP is {{tp}}, FP is {{fp}}, FN is {{fn}} and TN is {{tn}}.

# %% [markdown] question="accuracy" points=2 lesson=1 topic="accuracy and its baseline"
# Give the model's accuracy, and that of a rule that always predicts the commoner class.

# %%
# The diagonal holds the right predictions: ({{a}} + {{d}}) / {{rows}} = {{accuracy}}.
# The rule is right about every parcel that was on time: ({{tn}} + {{fp}}) / {{rows}} = {{baseline}}.

# %% [markdown] section="ratios"
# ## Precision, recall and F1
#
# A factory makes {{parts}} parts, and {{faulty}} of them are faulty. A model flags {{flagged}}
# parts as faulty, and {{found}} of those really are.

# %% [markdown] question="ratios" points=3 lesson=4 topic="precision, recall and F1"
# Give the model's precision, recall and F1 for the faulty class.

# %%
# Precision is {{found}} / {{flagged}} = {{precision}}, and recall is {{found}} / {{faulty}} = {{recall}}.
# F1 is their harmonic mean: 2 × {{found}} / ({{flagged}} + {{faulty}}) = {{f1}}.

# %% [markdown] section="undefined"
# ## Undefined values
#
# A bank's model flags card payments as fraud.
#
# | Day | Frauds | Flagged | Flagged and fraud |
# |---|---|---|---|
# | Monday | {{frauds_1}} | {{flagged_1}} | 0 |
# | Tuesday | {{frauds_2}} | {{flagged_2}} | {{found_2}} |

# %% [markdown] question="undefined" points=3 lesson=3 topic="undefined ratios"
# Give Monday's precision and recall. Then give the precision and the recall of all the payments of
# both days, taken together.

# %%
# On Monday precision is 0 / {{flagged_1}} and recall is 0 / {{frauds_1}}. Only 0 / 0 is undefined.
# For both days, add the counts first. Precision is {{found_2}} / ({{flagged_1}} + {{flagged_2}}) = {{total_precision}}.
# Recall is {{found_2}} / ({{frauds_1}} + {{frauds_2}}) = {{total_recall}}.

# %% [markdown] section="cost"
# ## Thresholds and cost
#
# A model predicts which machines will break down. A false negative costs {{fn_cost}}, and a false
# positive costs {{fp_cost}}. These are its counts on the validation rows.
#
# | Threshold | False positives | False negatives |
# |---|---|---|
# | {{t1}} | {{fp1}} | {{fn1}} |
# | {{t2}} | {{fp2}} | {{fn2}} |
# | {{t3}} | {{fp3}} | {{fn3}} |
# | {{t4}} | {{fp4}} | {{fn4}} |

# %% [markdown] question="cheapest" points=2 lesson=6 topic="the cheapest threshold"
# Which of these thresholds has the lowest total cost, and what is that cost?

# %%
# Each total is {{fp_cost}} × FP + {{fn_cost}} × FN. From the top, they are {{totals}}.
# The lowest is {{lowest_cost}}, at {{best_threshold}}.

# %% [markdown] question="implied" points=1 lesson=9 topic="the threshold from costs"
# Another model gives calibrated probabilities. Which threshold do the two costs imply for it?

# %%
# Divide the cost of a false positive by the sum of the costs: {{fp_cost}} / ({{fp_cost}} + {{fn_cost}}) = {{implied_threshold}}.

# %% [markdown] question="report_cost" points=2 topic="reporting a chosen score"
# A colleague wants to report the lowest cost in the table as what the model will cost on as many
# new machines. In two or three sentences, say what is wrong with that, and what to do instead.

# %% [markdown]
# **Model-written answer.** The threshold of {{best_threshold}} was chosen because it did best on
# these rows, so its cost of {{lowest_cost}} includes their luck and is probably too low. Keep that
# threshold, and measure its cost once on test rows that played no part in the choice.
#
# **Rubric.**
#
# - 1 point: the cost of {{lowest_cost}} is probably too low, because the same rows chose the
#   threshold.
# - 1 point: scores the chosen threshold on other rows.

# %% [markdown] section="roc"
# ## ROC and AUC
#
# A model gives these scores to nine rows.
#
# | True class | Scores |
# |---|---|
# | positive | {{positives}} |
# | negative | {{negatives}} |

# %% [markdown] question="point" points=2 lesson=7 topic="a point on the ROC curve"
# Give the true positive rate and the false positive rate at a threshold of {{threshold}}.

# %%
# Of the 4 positives, {{positives_above}} score {{threshold}} or more, so the true positive rate is {{tpr}}.
# Of the 5 negatives, {{negatives_above}} do, so the false positive rate is {{fpr}}.

# %% [markdown] question="auc" points=2 lesson=7 topic="AUC from pairs"
# Give the AUC.

# %%
# There are 20 pairs of a positive and a negative. The positive is higher in {{in_order}}, and 1 is tied.
# A tie counts as a half, so the AUC is ({{in_order}} + 0.5) / 20 = {{auc}}.

# %% [markdown] section="base_rate"
# ## Base rates
#
# A test for an illness has a recall of {{recall_percent}}% and a false positive rate of
# {{fpr_percent}}%. It is given to {{people}} people, of whom {{ill_percent}}% are ill.

# %% [markdown] question="expected" points=2 lesson=10 topic="counts at a base rate"
# How many true positives and how many false positives do you expect?

# %%
# {{ill}} people are ill, and {{recall_percent}}% of them are flagged: {{expected_tp}}.
# {{healthy}} are healthy, and {{fpr_percent}}% of them are flagged: {{expected_fp}}.

# %% [markdown] question="flagged" points=1 lesson=10 topic="precision at a base rate"
# One of these people is flagged. What is the probability that they are ill?

# %%
# This is the precision. There are {{expected_tp}} true positives and {{expected_fp}} false positives.
# So it is {{expected_tp}} / ({{expected_tp}} + {{expected_fp}}) = {{chance_ill}}.

# %% [markdown] question="explain_rate" points=2 topic="explaining a base rate"
# The test's makers measured its precision on a sample in which half of the people were ill. In two
# or three sentences, say whether that precision is higher or lower than yours, and why.

# %% [markdown]
# **Model-written answer.** Theirs is higher: {{balanced_precision}}, against {{chance_ill}}. Recall
# and the false positive rate are the same in both groups. But here only {{ill_percent}}% are ill,
# so the many healthy people give {{expected_fp}} false positives for only {{expected_tp}} true
# ones.
#
# **Rubric.**
#
# - 1 point: says that the makers' precision is higher than {{chance_ill}}.
# - 1 point: with fewer ill people, there are more false positives for each true positive.

# %% [markdown] section="leak"
# ## Spot the leak
#
# {{task}} An analyst takes these steps, which are listed in no special order.
#
# - (a) {{step_a}}
# - (b) {{step_b}}
# - (c) {{step_c}}
# - (d) {{step_d}}
# - (e) {{step_e}}

# %% [markdown] question="leak" points=1 lesson=11 topic="spotting a leak"
# One step makes the test score too high. Give its letter, in quotes.

# %%
# It is ({{leaky_step}}). {{why}} {{remedy}}

# %% [markdown] question="explain_leak" points=2 topic="explaining the leak"
# In two or three sentences, say how that step makes the score too high, and how you would fix it.

# %% [markdown]
# **Model-written answer.** The leak is step ({{leaky_step}}). {{why}} {{remedy}}
#
# **Rubric.**
#
# - 1 point: says what the model knows in the test and not in real use. {{why}}
# - 1 point: a fix that works. {{remedy}}
