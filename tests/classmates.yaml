# Model-written: 30 imagined students who worked alone, and four lightly reworded copies a question.
lab1/explain:
  answers:
  - |
    The baseline never predicts a fast sale, so its accuracy is 1 - share_sold: 0.868 in Southgate (0.132 sold fast) and 0.760 Downtown (0.240). The model can only differ from it on listings it calls, and it calls 3 out of 600. None of those are in Southgate, so there the two make identical predictions, and the one Downtown is a false positive, giving 0.752. So no, it isn't better in Southgate, there are just fewer fast sales to miss.
  - |
    I would advise the manager that the 87% reflects the Southgate market rather than the model. Only 13% of homes there sold fast compared to 24% Downtown, so assuming nothing sells fast already gets you 87% and 76%. The model follows almost the same strategy, which is why the results are so similar. Bottom line, it adds no value in either area.
  - |
    Baseline accuracy is decided by how many house not sold fast in this neighborhood. From the table, Southgate 0.132 + 0.868 = 1 and Downtown 0.240 + 0.760 = 1. Model is very close because it almost always output False, the calls column is only 0 or 1. In Southgate it has 0 call and all 10 fast sales are missed. So model is not really better in Southgate, only the data there is more imbalanced.
  - |
    The baseline's accuracy is determined entirely by the base rate, because a rule that always answers "slow" is correct whenever a home happens to sell slowly. In Southgate only 10 of the 76 listings sold fast, which gives 86.8%, whereas in Downtown 29 of 121 did, which gives 76.0%. The model's scores are almost the same (86.8% and 75.2%) because it rarely departs from that answer, making no calls in Southgate and only one in Downtown. Neighborhood is therefore confounded with base rate, and there is no evidence that the model performs better in Southgate, where it did not detect a single fast sale.
  - |
    baseline depends on how many houses sold. the model is about the same as it, 0.868 for both in southgate, so its not really better there
  - |
    Let p be a neighborhood's share_sold, n its listings and c its calls. The baseline is right exactly on the slow sales, so scores 1 - p, and the model scores 1 - p + (tp - fp)/n, which is within c/n of that. Since c ≤ 1 everywhere, the gap is tiny: 0 in Southgate (c = 0) and -1/121 in Downtown. Hence of the 0.116 difference the manager noticed, 0.108 comes from p (0.132 against 0.240) and the remainder from one false alarm. The model is not better in Southgate in any meaningful sense.
  - |
    The accuracy of the baseline depends of the proportion of houses that are sold fast, as it always says that no, it fails only in those ones, that are the 13.2% in Southgate and the 24% in Downtown. The model stays so near because practically it does the same, in all the table there are only 3 calls for 600 listings. For this reason I don't consider that it is better in Southgate, there it obtains 0.868 exactly like the baseline, what changes is the market and not the quality of the model.
  - |
    The baseline says "won't sell fast" about every home, so it does well wherever that is usually true. It's a bit like telling every patient they are fine, you would look very accurate on a healthy ward. Southgate had just 10 fast sales out of 76 and Downtown had 29 out of 121. The model didn't pick up any of them in either place, so I would not tell the manager it is better in Southgate.
  - |
    Yes, the model is better in Southgate because its accuracy is 0.868 and Downtown is only 0.752. This is probably because Downtown has more listings (121 vs 76) so there are more chances to make a mistake. The baseline's accuracy is set by the training data. The model is close to it since they were both trained on the same houses.
  - |
    The baseline classifier predicts the majority class (False) for each and every listing, hence its accuracy is nothing but the share of slow sales in that neighborhood. As per the table, Southgate has share_sold = 0.132 and baseline accuracy = 0.868, whereas Downtown has 0.240 and 0.760 respectively. The model is making only 0 calls in Southgate and 1 call in Downtown, due to which its accuracy comes out almost the same. Hence we can conclude that the model is not actually better in Southgate and the higher figure is due to class imbalance only.
  - |
    The 87% is true, but it's not the story. Say "no" to every home in Southgate and you score 87% too, because that's how many of them sell slowly. And saying no is all the model did there. Downtown homes move faster, about one in four, so the same trick only gets you to the mid-70s. Same model, easier neighborhood.
  - |
    The baseline is fixed alone by the fraction of slow sales, namely 66/76 = 0.868 in Southgate and 92/121 = 0.760 in Downtown. A deviation from this is only possible, when the model makes a call, and this happens once each in Downtown, Eastgate and Riverside and otherwise never. The sensible quantity is therefore the difference model minus baseline, which is 0.000 for Southgate and -0.008 for Downtown. The latter corresponds to one single listing and is not significant. The model is thus in both neighborhoods equally uninformative.
  - |
    It seems like the baseline accuracy is related to share_sold, since the neighborhoods with a lower share sold have a higher accuracy (Southgate 0.132 and 0.868, Riverside 0.248 and 0.752). I think the model is close because it doesn't make very many calls. It is technically more accurate in Southgate, but the baseline is too, so this might not be because of the model itself. A larger sample would probably be needed to be sure.
  - |
    Short answer: no.

    - Baseline is effectively `return False`, so `baseline_accuracy == 1 - share_sold` in every row.
    - The model returns the same thing for 597 of 600 inputs, so it can't drift more than one listing from the baseline in any group.
    - Southgate: 0 calls, 0.868 for both. Downtown: 1 call (wrong), 0.752 vs 0.760.
    - The gap the manager sees is a property of the input data (13% vs 24% fast sales).
  - |
    The baseline accuracy it is coming from the houses which not sold fast and in Southgate they are many 66 from 76 so the accuracy is high 0.868 and in Downtown it is less 0.76. And the model is near to the baseline because it is learning from it. So the model is not better in Southgate it is same the baseline.
  - |
    We should distinguish being right more often from being a better judge. The baseline attends to nothing about a house, so its success (0.868 in Southgate, 0.760 Downtown) can only be a fact about the place, namely how many of its homes sell slowly. The model, for all its machinery, dissents from the baseline on just three occasions in six hundred, and so inherits nearly the same record. In Southgate it never dissents at all. It is right more often there, then, but only in the way a stopped clock would be if it were usually noon.
  - |
    Southgate: 76 listings less 10 fast sales leaves 66 correct for the baseline (86.8%), and with no calls the model also has 66. Downtown: 121 listings less 29 fast sales leaves 92 correct for the baseline (76.0%), less 1 wrong call leaves 91 for the model (75.2%). The variance between the two neighborhoods is therefore almost fully accounted for by the number of fast sales. The model is not performing better in Southgate.
  - |
    Baseline always answers "not fast". So, if fast sales are few, the accuracy becomes high. Southgate is 13% and it is the fewest in seven neighborhoods. The model also answers "not fast" to all 76 homes in Southgate. Therefore I think we cannot say the model is better there.
  - |
    baseline acc is just 1-share_sold. Model basically never predicts true (3 calls total lol) so its the baseline with extra steps. Not better in southgate, .868 vs .868, they just have less postives.
  - |
    Baseline accuracy is the no-information rate, the complement of local prevalence, and runs from 0.752 in Riverside to 0.868 in Southgate. The fitted classifier is nearly degenerate at the default cutoff, with at most one positive prediction per stratum, so its accuracy tracks prevalence too. Conditioning on the true class removes the apparent effect: recall is 0/10 in Southgate and 0/29 Downtown, and specificity is 66/66 and 91/92. The manager is seeing a difference in case mix, with no evidence of a difference in skill.
  - |
    The baseline is the benchmark for each neighborhood and is driven by local factors such as demand, pricing and location. The model landing so close to the benchmark shows that it is reliable and aligned with the market. Southgate is the top performer at 87% vs 75% for Downtown, so the model does seem to understand that segment better. I'd suggest the manager focus on Southgate going forward.
  - |
    Baseline is constant False, so its accuracy equals to share of slow sales, nothing more. Model differs from this constant in 3 points from 600, obviously accuracies almost coincide. In Southgate they coincide exactly (0.868), in Downtown model is even worse (0.752 against 0.760). Manager compares not models but districts. Answer is no.
  - |
    When I added share_sold to baseline_accuracy I got 1 in every area, so the baseline just comes down to how many homes there sell slowly. Then I looked at the calls column and saw that Hillcrest, Lakeview, Northend and Southgate have none at all and the other three only have one each, which explains why the two accuracy columns match so well. At first Southgate did look like the best area at 0.868, but the only place the model actually beats the baseline is Riverside (0.761 to 0.752). So the pattern is really showing where the housing market is slow.
  - |
    We can remark that the more a neighborhood has fast sales, the less the baseline is accurate : 24 % of fast sales for 76 % of accuracy at Downtown, against 13 % for 87 % at Southgate. Indeed, it predicts always a slow sale. The model is very prudent and makes almost never a call, it is why it has sensibly the same results. To conclude, it is not more performant at Southgate, this neighborhood is simply more easy.
  - |
    Baseline accuracy was found to equal the fraction of slow sales in all seven neighborhoods, as expected for a rule that makes no calls. Model accuracy agreed with the baseline to within 0.014 in every case, which is attributed to the very low number of calls (0 or 1 per neighborhood). In Southgate the two values were identical (0.868), and in Downtown the model was slightly lower (0.752 vs. 0.760). Once the baseline is subtracted as a blank, no improvement in Southgate is observed.
  - |
    Imagine a student who writes "false" for every question on a true/false quiz. Their mark depends only on how many answers happen to be false, and that is our baseline: 87% on the Southgate quiz and 76% on the Downtown one. Our model is nearly that same student, because it wrote "true" zero times in Southgate and just once Downtown (and got that one wrong). So it doesn't know Southgate any better! It was just handed a quiz with fewer fast sales on it, 10 out of 76 instead of 29 out of 121.
  - |
    The baseline is defined by the quantity of listings in each neighborhood. The model stay close because have few calls. In Southgate the model hit 87% of the fast sales and in Downtown 75%, so is a little better, but the baseline also have 87%, then the difference is not so big.
  - |
    Baseline output stuck at False -> accuracy = % slow sales. Southgate 86.8%, Downtown 76.0%. Model fires 0x in Southgate, 1x Downtown -> nearly same output -> nearly same accuracy (86.8%, 75.2%). Not better, gain over baseline is zero.
  - |
    What sets the baseline's accuracy is the prevalence of fast sales in the locality, for it gets every slow sale right and every fast sale wrong. Prevalence stands at 13.2% in Southgate as against 24.0% in Downtown, giving 86.8% and 76.0%. The model scarcely flags any listing (three in the entire test set), so it cannot move far from those figures. I would kindly inform the manager that it is not doing better in Southgate at all, seeing that its sensitivity there is zero, just as it is in Downtown.
  - |
    I could not get all the columns of my table to work so I am going partly from the manager's figures of 87% and 75%. From lesson 1, the baseline always guesses that the house will not sell fast, so I assume Southgate has fewer fast sales. That would suggest the model is not truly better there. I am not sure why the two end up so close.
  copies:
  - of: 3
    text: |
      The accuracy of the baseline is decided completely by the base rate, since a rule that always says "slow" is right whenever a home happens to sell slowly. In Downtown 29 of the 121 listings sold fast, which gives 76.0%, while in Southgate only 10 of 76 did, which gives 86.8%. The model's results are nearly the same because it rarely moves away from that answer, making no calls in Southgate and just one in Downtown. So there is no evidence that the model does better in Southgate, where it did not find a single fast sale.
  - of: 9
    text: |
      The baseline predicts the majority class (False) for every listing, so its accuracy is just the share of slow sales in that neighborhood. According to the table, Southgate has share_sold = 0.132 and baseline accuracy = 0.868, while Downtown has 0.240 and 0.760. The model makes only 1 call in Downtown and 0 calls in Southgate, which is why its accuracy comes out nearly the same. Therefore we can say that the model is not really better in Southgate and the higher number is due to class imbalance only.
  - of: 1
    text: |
      I would tell the manager that the 87% reflects the Southgate market and not the model. Just 13% of houses there sold fast versus 24% Downtown, so assuming nothing sells fast already gives you 87% and 76%. The results are so similar because the model follows nearly the same strategy. Overall it adds no value in either neighborhood.
  - of: 24
    text: |
      In all seven neighborhoods the baseline accuracy was equal to the fraction of slow sales, as expected for a rule that never calls. The model's accuracy matched the baseline to within 0.014 each time, which is due to the very small number of calls (0 or 1 per neighborhood). In Southgate the two numbers were the same (0.868), and in Downtown the model was a bit lower (0.752 vs. 0.760). So no improvement in Southgate is seen.
lab2/decide:
  answers:
  - |
    With price the precision is 0/1 and without price it is 0/0 (nan), so the slot team has one data point and nothing to compare it to. Recall is 0/125 for both, which only tells the alert team that almost nothing gets past the 0.5 cutoff. The 0.792 is the precision of the False class alone (475/600), since the macro average skips the nan. I'd switch to predict_proba, sweep lower thresholds on the validation rows, and compare the pipelines at an equal number of calls.
  - |
    I would not recommend dropping the price based on this. Neither version identified any of the 125 fast sales, so we have no basis for saying that one serves the teams better than the other. The 0.792 looks healthy but it is driven by the slow sales, which are the majority and not what either team is interested in. As a next step I suggest lowering the 50% cut-off and re-running the comparison.
  - |
    The two zero are not same. With price, model make 1 call and it is wrong, without price it make 0 call so precision is nan. Sample is too small to compare for slot team, and for alert team both recall are 0. The 0.792 should be average of two class, but True class is nan and be ignored, so only False class is left. Next step I will reduce threshold from 0.5 to about 0.3 and see which one can find more fast sales.
  - |
    This looks like a floor effect: both pipelines have a recall of zero, so any real difference between them has no room to show up for the alert team. For the slot team, one precision is based on a single (incorrect) call and the other is undefined because there were no calls, which is not the same as a tie. The macro precision is also misleading, as the undefined value was treated as missing and the "average" contains only the slow class. In other words, 0.792 is simply the proportion of homes that sold slowly. I would look at the predicted probabilities instead and choose a more lenient threshold on the validation rows before drawing any conclusion about price.
  - |
    you cant rank them because they both got 0. the 0.792 is too high for a model that didnt get any right. i would try again with more data
  - |
    The recalls are both 0/125, and the precisions are 0/1 and 0/0; the first pair is equal and the second is not comparable, so neither gives an ordering. Note that this says only that no fast sale received a probability above 0.5, which is compatible with one model ranking the listings far better than the other. The macro precision ought to be (0.792 + x)/2 with x undefined, but the report discards x and takes the mean of one number. Any constant "slow" rule attains the same value. I would fix k, say 30, take each model's k highest validation probabilities and count the hits, then repeat for larger k.
  - |
    I am not agree with the colleague, because the pipeline with price made only one call and the other did not make any, so we don't have observations to compare the precision, and the recall is 0 in the two cases. This does not demonstrate that the price is useless, in fact by economic logic a cheaper house should be sold faster. Respect to the 0.792, it corresponds only to the class False, since the other is nan and does not enter in the mean. What I would do is to use the probabilities with a threshold more low than 0.5 and then compare again for each team.
  - |
    Both versions missed all 125 of the fast sales, and between them they only flagged one house, which is not enough to judge anything on. If two monitors both have the alarm limit set so high that they never go off, you can't say which is the better monitor. The 0.792 only tells us about the houses that sold slowly. I would turn the limit down from 0.5 and see which one starts picking up the right houses first.
  - |
    The results can't rank the pipelines because they have the same recall and F1. However the one without price has a macro precision of 0.792 and no false positives so it is slightly better. The problem with 0.792 is that it still means about 21% are wrong. Next I would drop the price and try taking out other columns like bathrooms to see if it goes up.
  - |
    The given statement is not correct. Firstly, the pipeline with price has made only 1 call and the pipeline without price has made no calls, so precision is 0 in the former and undefined in the latter, while recall is 0 for both; the same cannot be used for ranking by either team. Secondly, macro precision is supposed to be the mean of both the classes, but here the True class is nan and gets excluded, so 0.792 pertains to the False class only. As a next step, we should obtain the probabilities using predict_proba and tune the threshold on the validation set. Only after that can we decide whether to retain the price column.
  - |
    Two zeros don't make a verdict. One pipeline guessed once and got it wrong, the other never guessed, and neither warned a single seller. As for the "healthy" 0.792, it's an average with half its ingredients missing: the fast sales had no precision, so the report quietly left them out. Before writing off the price I'd make both models speak up, by dropping the bar below 50%, and see who gets more right.
  - |
    A precision from N = 1 call has an uncertainty of practically the whole interval, and from N = 0 calls it does not exist at all. Also the recall of 0 out of 125 shows only, that both distributions lie almost completely below the cut at 0.5. The value 0.792 is no real mean, because the nan is thrown away and there remains 475/600 from the slow class. As a test I have set the cut to 0.3 and become 39 hits in 93 calls with price, against 16 in 60 without. So the price seems to carry information after all, which I would next check with a full scan of the threshold.
  - |
    I don't think we can say the price is useless, because both pipelines hardly predicted any fast sales (1 and 0). That probably isn't enough to compare precision or recall. The 0.792 may be inflated because the classes are imbalanced and there are a lot more slow sales than fast ones. I would maybe try repeating it with a different random split, or balancing the classes, to see if we get the same result.
  - |
    - Slot: we have 1 call with price and 0 without. That's `0.0` vs `nan`, which isn't a tie and isn't a usable sample.
    - Alert: recall is 0 on both because `predict()` hardcodes a 0.5 cutoff that they basically never reach.
    - 0.792: the macro average drops `nan`, so this is just the `False` row. With `zero_division=0` the same predictions report 0.396.
    - Next: get the raw probabilities, pick a threshold per pipeline under a shared budget (e.g. max 100 false alarms), then compare hits on validation. Leave the test set alone until that's settled.
  - |
    We can not rank because the two pipelines they did not catch any fast sale and the calls is very few only one call with the price. And the 0.792 it is the accuracy not the precision, it is same number in the report, because most of the houses is False. In the next I will try another model stronger like random forest and keep the price because it is important for the buyer.
  - |
    My colleague moves from "we have not seen the price help" to "the price does not help", which would follow only if the test had been capable of showing a difference. It was not, since one pipeline ventured a single call and the other none, leaving the alert team with two empty recalls and the slot team with one error and one question that has no answer. Nor is 0.792 what it purports to be, for an average of two classes from which one has been silently removed is just the remaining class, here the slow sales. What both pipelines share is the demand that a probability exceed one half before anything is said. I would relax that demand and ask which of them places the fast sales higher.
  - |
    Out of 600 validation listings, the with-price pipeline called 1 (0 correct) and the without-price pipeline called 0, leaving all 125 fast sales missed in each case. A difference of one listing is immaterial and cannot support a ranking for either team. The 0.792 agrees to 475/600, which is the False line only; the True line is nan and has been omitted. If it were included at zero the average would be 0.396, so the figure is overstated. I would reduce the threshold and review the counts again.
  - |
    I think it is too early to decide. With price, there was only one call. Without price, there was no call, so we cannot calculate precision. 0.792 looks good, but it is a score about slow homes only. Next, I want to draw the picture of probabilities like lesson 5 for both pipelines. Maybe we can see the difference under the 0.5 line.
  - |
    1 call vs 0 calls, cant rank anything off that, and recall is 0 either way. The .792 ignores the nan so its only the negative class. Would use predict_proba w/ a lower threshhold and rerun on the test set.
  - |
    With prevalence around 0.21 and weak predictors, a calibrated model will seldom exceed 0.5, so zero recall in both arms is expected whether or not price is informative. Precision is estimated from one call in one arm and is not estimable in the other. The reported macro figure is a nanmean, which reduces to the negative predictive value, and for an all-negative rule that is just 1 minus prevalence. A threshold-free comparison is more appropriate, and I get a validation AUC of about 0.66 with price against 0.56 without. I would follow up with precision-recall curves at each team's operating point and a paired bootstrap for the difference.
  - |
    One metric never tells the whole story, and each team has its own KPIs. The seller alert cares about recall while the featured slot cares about precision, so a score of zero doesn't give either of them actionable insights. The 0.792 is a vanity metric because it is just an average. Price is a key driver for customers, so I would keep it and run an A/B test.
  - |
    Colleague is wrong twice. First, here is nothing to compare: one precision is calculated by one call, second is not defined, and recalls are zero because probabilities almost never reach 0.5. Second, 0.792 is "mean" of one element, precision of class False, since nan was dropped. About fast sales it says nothing. It is necessary to sort listings by probability and look, how many fast sales each pipeline has in top 50 or top 100.
  - |
    When I printed the two matrices the right hand columns were nearly empty, with just one wrong call for the price version and nothing for the other. So I don't see how either team could choose between them from this. I then checked the report and noticed 0.792 is the same as the number in the False row, and the True row says nan, so it has only averaged one thing. Going back to lesson 5, most of the probabilities were under 0.5, so I'd try moving that line to 0.3 or so.
  - |
    These results do not permit to class the pipelines, because none of the two has found a fast sale. Indeed, the precision and the recall are equal to 0 for both, so it is a perfect equality. Concerning the 0,792, it is misleading since it takes in account only the slow sales, which do not interest our teams. I would propose to lower the threshold, which is actually at 0,5, and eventually to add other informations like the photos of the announce.
  - |
    No true positives were obtained with either pipeline, and only one call was recorded in total (with price). Both results are effectively below the detection limit, so no ranking can be made on recall or on precision, which is undefined without price. The macro value of 0.792 is an artifact, as the nan for the fast class was excluded and only the slow class was averaged. The experiment should be repeated on the validation rows at a series of thresholds (e.g. 0.25 to 0.45), with the number of calls reported alongside each score.
  - |
    I would start by asking my colleague how many times each pipeline actually put its hand up. The answer is once with the price and never without it, so neither team has seen enough to know which is stronger. Next we would look at the 0.792 together. It is meant to combine two grades, one for slow homes and one for fast homes, but the fast grade is blank and got skipped. To give both a fair chance, I'd let them answer when they are only 30% sure, and then check recall for the alert and precision for the slot.
  - |
    Is not possible to rank because the precision gave 0 and nan, and nan is a error of the calculation. The recall also gave zero, that means all the calls was wrong. The 0.792 is not reliable because the model is with overfitting. I would try clean the missing values and train again with more houses.
  - |
    Trigger level (0.5) is above the signal for both. With price: 1 call, 0 hits. No price: 0 calls, precision undefined. No output -> no comparison for alert or slot. 0.792 = False class only, nan dropped. Next: sweep threshold down, plot hits vs false alarms for each.
  - |
    My colleague's conclusion is rather hasty. Neither pipeline detected even one of the 125 cases, and the positive predictive value rests on a lone call in the first and on no call whatsoever in the second, so neither team has evidence to go by. As regards the 0.792, the fast class was left out for being undefined, and what remains is merely the proportion of slow sales. No screening tool should be condemned on the strength of one cut-off point. I would bring the cut-off down, then compare sensitivity for the alert team and predictive value for the slot team.
  - |
    The colleague is drawing a large conclusion from very little evidence, as both pipelines scored zero and so there is nothing to tell them apart. I did not fully understand what macro means, but it cannot be right that a model which found no fast sales gets 0.792. I would want to look at some other measure before removing the price.
  copies:
  - of: 0
    text: |
      Recall is 0/125 for both, which just tells the alert team that hardly anything gets over the 0.5 cutoff. With price the precision is 0/1 and without it is 0/0 (nan), so the slot team has a single data point and nothing to compare it with. The 0.792 is only the precision of the False class (475/600), because the macro average ignores the nan. I would use predict_proba, try lower thresholds on the validation rows, and compare the two pipelines at the same number of calls.
  - of: 22
    text: |
      When I printed both matrices the right columns were almost empty, with only one wrong call for the price model and none for the other. So I can't see how either team could pick between them from this. I then looked at the report and saw 0.792 is the same as the value in the False row, and the True row shows nan, so it only averaged one thing. Most of the probabilities were below 0.5, so I would try shifting that line to around 0.3.
  - of: 16
    text: |
      Of the 600 validation listings, the pipeline with price called 1 (0 right) and the pipeline without price called 0, leaving all 125 fast sales missed both times. A difference of one listing is insignificant and can't support a ranking for either team. The 0.792 matches 475/600, which is only the False line; the True line is nan and was left out. I would lower the threshold and check the counts again.
  - of: 28
    text: |
      My colleague's conclusion is too quick. Neither pipeline found even one of the 125 cases, and the positive predictive value is based on a single call in the first and no call at all in the second, so neither team has evidence to go on. Regarding the 0.792, the fast class was dropped for being undefined, and what is left is just the proportion of slow sales. I would lower the cut-off, then compare sensitivity for the alert team and predictive value for the slot team.
lab3/compare:
  answers:
  - |
    Mailbox: 0.9. Losing a real email is worse than deleting a spam, and at 5 minutes vs 1 it has the lowest cost (2), though recall is only 0.5. Bank: 0.5, since a missed fraud costs much more than a blocked payment and this is the highest threshold with recall 1.0. The price is 2 false alarms, i.e. precision 0.667.
  - |
    For a personal mailbox I recommend 0.7 because it offers a good balance (75% precision and 75% recall), and the bigger cost is an important email going to junk. The trade-off is one spam getting through and one good email flagged. For the bank I recommend 0.5, as fraud has to be refunded and damages the bank's reputation. The trade-off there is some customer dissatisfaction from declined cards.
  - |
    For personal mailbox I choose 0.9, because false alarm cost more, for example I may lose the email from my professor. Precision is 1.0 but I give up 2 of 4 spam. For bank I choose 0.5, because miss one fraud will lose much money. Recall is 1.0 but 2 normal payment are blocked. 0.3 is not necessary since recall is already 1.
  - |
    In a personal mailbox the false alarm is the more costly error, because people rarely check their spam folder and may never know what they lost. I would therefore use 0.9, which produced no false alarms, while accepting that half of the spam reaches the inbox. For the bank the situation is reversed, as an undetected fraud is far more distressing and expensive than being asked to confirm a purchase. Here I would use 0.5, which detects all four frauds, although one in three flagged payments will turn out to be genuine.
  - |
    0.9 for email so you dont lose real emails, but you get more spam. 0.3 for the bank because fraud is worse and you want to catch all of it
  - |
    If a false alarm costs a and a miss costs m, the thresholds 0.9, 0.7, 0.5, 0.3 cost 2m, a + m, 2a and 4a respectively. So 0.9 is optimal when a > m, 0.5 is optimal when m > a, and the other two are never strictly best. For a mailbox a > m (a lost letter against a moment's irritation), so I take 0.9 and sacrifice half the recall. For the bank m > a (stolen money against a phone call), so I take 0.5 and sacrifice a third of the precision.
  - |
    In the case of the mailbox the most expensive error is the false alarm, because you can lose a job offer or an invoice, so I choose 0.9, and the opportunity cost is that 2 spams enter. In the case of the bank I supposed that a fraud costs 200 euros and to verify a payment costs 5, with this the costs are 400, 205, 10 and 20, and the minimum is in 0.5. There we renounce to precision, that goes down to 0.667, but no fraud escapes.
  - |
    For my own email I would go with 0.9, as I would much rather delete a couple of junk messages than miss one from my children's school. That does mean 2 of the 4 spam get in. For the bank a miss is the serious one, since someone could have their savings taken, so I'd go down to 0.5 where nothing is missed. Two innocent people get their card stopped, which has happened to me and was sorted out with one phone call.
  - |
    I would pick 0.5 for the mailbox because it catches all of the spam and nobody likes spam. For the bank I would pick 0.9 because banks need to be very accurate and 0.9 has a precision of 100%. A mistake costs more at the bank since it involves money. What you give up is some recall.
  - |
    (i) Personal mailbox: I will select threshold 0.9, as a false alarm is costlier (an important mail such as an interview call may go to spam). Precision is 1.000, but we have to compromise on recall, which is 0.500.
    (ii) Bank fraud check: I will select threshold 0.5, as a miss leads to direct financial loss whereas a false alarm can be cleared by OTP verification. Recall is 1.000, but we have to compromise on precision, which is 0.667.
  - |
    Spam in my inbox is a nuisance, but a source's reply buried in junk is a disaster. So 0.9 for the mailbox, and I live with half the spam getting through. A bank has the opposite problem, since the fraud it misses is money gone for good. It should use 0.5, catch all four, and apologize to the two honest customers it stopped along the way.
  - |
    For the mailbox I assume 10 min per false alarm and 0.5 min per miss, then 0.9 is clearly the minimum with 1 min in total. One loses thereby 50 % of the recall. For the bank I estimate a miss to be 100 times more expensive than a false alarm, which leads to 0.5, with full recall but 2 of 6 genuine payments blocked. It must be said, that one fraud lies exactly on 0.5, so with only ten data points I would in reality leave some safety margin.
  - |
    For a mailbox I would probably choose 0.9, since a false alarm seems worse than seeing some spam, although it does miss 2. For the bank I think a miss would be worse so the threshold should be lower. Both 0.5 and 0.3 had a recall of 1, but I would lean towards 0.3 just in case some fraud has a lower score in future. The downside is that precision goes down to 0.5.
  - |
    **Mailbox: 0.9.** False alarms are the expensive case because they fail silently, whereas a missed spam is visible and takes one click. Tradeoff: recall 0.5.

    **Bank: 0.5.** A miss means a chargeback, while a false alarm means a push notification. Tradeoff: 2 of the 6 flags are noise (0.3 adds two more and catches nothing extra).
  - |
    For the mailbox I choose 0.7 because it catch 3 spam and only one false alarm and this is acceptable. For the bank I choose 0.3 because the miss is more dangerous and the bank will lose the money so we need factor of safety, and we give up 4 false alarms but the safety is first.
  - |
    Which mistake is worse depends on whether it can be noticed and undone. Unwanted mail announces itself and is easily discarded, whereas a wrongly hidden letter does not, so for the mailbox I choose 0.9 and tolerate two of the four spam messages. With payments it is the miss that is hard to undo, so the bank ought to choose 0.5, at which no fraud escapes. What is given up is the convenience of two innocent customers, who, it is worth remarking, bear a cost that the bank may not be counting.
  - |
    Mailbox: at 5 minutes per false alarm and 1 per miss, the totals are 2, 6, 10 and 20 minutes, so I select 0.9 and write off 2 missed spam. Bank: at $10 per false alarm and $500 per miss, the totals are $1,000, $510, $20 and $40, so I select 0.5. In this case the miss is the larger cost, and the bank accepts $20 of unnecessary reviews (2 genuine payments) to avoid it.
  - |
    For personal mailbox, I choose 0.9. If a friend's mail disappears, it is rude to the friend, so false alarm is the bigger problem. Instead, I have to delete two spam by myself. For bank, I choose 0.5 because overlooking a fraud is the bigger problem. Instead, two customers feel inconvenience.
  - |
    mailbox 0.9 bc false positives are worse (lose real mail), you give up half the recall. Bank 0.5 bc false negatives are worse (lose money), precison drops to .67 but thats fine.
  - |
    Taking a 5:1 loss ratio against false alarms for personal mail, empirical loss is minimized at 0.9, where we forgo sensitivity (2 of 4) in return for no lost messages. For fraud I would put the ratio at roughly 20:1 in the other direction, which selects 0.5, with no misses and a false positive rate of 2/6. I would not expect either to generalize from n = 10. In particular, real fraud is far rarer than 40%, so the precision of 0.667 is very optimistic.
  - |
    For the personal mailbox I'd go with 0.7 as it gives the best overall user experience, with precision and recall both at 75%. For the bank I'd go with 0.5 because trust is everything for a financial brand and missing fraud costs more. You give up a seamless checkout for a few customers but they will appreciate the security.
  - |
    Threshold 0.3 can be excluded at once, it has same recall as 0.5 and twice more false alarms. For mailbox false alarm is more expensive, so I take 0.9 and pay by two missed spams. For bank miss is more expensive, at least on order of magnitude, so I take 0.5 and pay by two blocked honest payments. Threshold 0.7 has sense only if costs are equal.
  - |
    I tried putting a miss cost of 50 and a false alarm cost of 1 into the slider for the bank, and the cost was lowest at 0.5, so that is my choice there. It gets all the fraud but stops 2 real payments as well. For the mailbox I kept the numbers from the cell above, where a false alarm takes 5 minutes, and that came out as 0.9. With that one you have to put up with 2 spam emails.
  - |
    On one hand, for a personal mailbox, the false alarm is the most grave because we risk to never see an important mail, so I retain 0,9 even if we let pass the half of the spams. On the other hand, for the bank, a fraud not detected costs a lot more than a card blocked by error. I retain so 0,5, which permits to detect 100 % of the frauds. In counterpart, a third of the alerts are not justified.
  - |
    A threshold of 0.9 was selected for the mailbox, where a false alarm was judged to be five times as costly as a miss. No good mail is lost at this setting, but only 50% of the spam is removed. A threshold of 0.5 was selected for the bank, where a miss was judged to be ten times as costly as a false alarm. All fraud is recovered at this setting, at the expense of precision (0.667), and no further gain was seen at 0.3.
  - |
    Let's think about who gets hurt in each case. In a mailbox, a false alarm could hide a message you really needed, while a miss only means pressing delete, so I'd choose 0.9 and accept catching just 2 of the 4 spam. At a bank, a miss means a thief gets away with your money, while a false alarm only means a text asking "was this you?" That's why I'd choose 0.5 there, which catches all 4 but bothers 2 people who did nothing wrong.
  - |
    For the mailbox I choose 0.9, because is worse lose a good email, and with this I have the best recall. For the bank I choose 0.5 because the fraud is more expensive and the precision is 1, it get all the frauds. What I lose is that in the email pass some spams and in the bank have 2 alarms false.
  - |
    Mailbox -> 0.9. False alarm > miss in cost. 0 FA, but 2/4 spam leaks through.
    Bank -> 0.5. Miss >> false alarm. 4/4 detected, but 2 good payments trip it.
  - |
    For the personal mailbox I will go for 0.9, because a false alarm may cause one to forfeit something as vital as an admission letter. By so doing I give up sensitivity, as half of the spam will still enter. The bank's check is more like disease screening, where the missed case is the costly one and those flagged can always be confirmed afterwards. I will therefore go for 0.5, which picks all four frauds, howbeit two genuine customers will be delayed.
  - |
    For a personal mailbox I would choose 0.9, because losing a real letter is worse than receiving an advertisement. For the bank, missing a fraud is clearly worse, so it should be stricter. I believe that means the lowest threshold, 0.3, though I find it confusing that lower is stricter. It would give up some customers' patience.
  copies:
  - of: 25
    text: |
      Think about who is harmed in each case. At a bank, a miss means a thief gets away with your cash, but a false alarm just means a text asking "was this you?" So I would pick 0.5 there, which catches all 4 but annoys 2 people who did nothing wrong. In a mailbox, a false alarm might hide an email you really needed, but a miss just means hitting delete, so I would pick 0.9 and accept catching only 2 of the 4 spam.
  - of: 3
    text: |
      For a personal mailbox the false alarm is the more expensive mistake, since people seldom check their junk folder and might never know what they lost. So I would use 0.9, which gave no false alarms, and accept that half the spam gets to the inbox. For the bank it is the opposite, as an unnoticed fraud is much more stressful and costly than being asked to confirm a payment. There I would use 0.5, which finds all four frauds, though one in three flagged payments will be genuine.
  - of: 6
    text: |
      For the mailbox the most costly error is the false alarm, because you could lose a job offer or a bill, so I pick 0.9, and the opportunity cost is that 2 spams get in. For the bank I assumed that a fraud costs 200 euros and checking a payment costs 5, so the costs are 400, 205, 10 and 20, and the lowest is at 0.5. There we give up precision, which drops to 0.667, but no fraud escapes.
  - of: 12
    text: |
      For a mailbox I would likely pick 0.9, because a false alarm seems worse than getting some spam, even though it misses 2. For the bank I believe a miss is worse so the threshold needs to be lower. 0.5 and 0.3 both had a recall of 1, but I lean towards 0.3 in case some fraud gets a lower score later on. The drawback is precision falls to 0.5.
team_shares/explain:
  answers:
  - |
    Both teams should read the bottom right cell of their own panel. For the seller alert it is recall, 1/126 = 0.008, and for the featured slot it is precision, 1/3 = 0.333. The numerator is the same hit, but the left panel divides by the row total (real fast sales) and the right by the column total (calls). The baseline makes no calls, so its right column is 0/0, which sklearn silently fills with 0.0. That precision is undefined, and you can tell because the column sums to 0 instead of 1.
  - |
    Seller alert team: your key figure is at the bottom right of the left chart, and shows that we warned 0.8% of the sellers whose homes sold fast. Featured slot team: yours is in the same position on the right chart, and shows that 33.3% of our picks sold fast. The figures differ because each is measured against a different base, 126 fast sales versus 3 picks. Please note the baseline's 0.0 only reflects that it made no picks, so it should not be used as a benchmark.
  - |
    Alert team look at left figure, lower right cell 0.008, it means in 126 real fast sales we only warn 1. Slot team look at right figure, lower right cell 0.333, it means in 3 picked homes 1 is real fast sale. Although the hit is same one, denominator is different, so result has big difference. For baseline, it never predict True, so right column is 0 divide 0. Sklearn show 0.0 but actually it should be nan.
  - |
    In each panel, the relevant cell is the one where both the true and the predicted label are True (bottom right). For the seller alert it indicates that 0.008 of the homes that sold fast received a warning, while for the featured slot it indicates that 0.333 of the chosen homes sold fast. Both proportions describe the same listing, but it is compared with 126 fast sales in the first case and with only 3 picks in the second. Finally, the baseline's 0.0 gives the impression that it picked homes and was always wrong. In reality it picked none, so there is no proportion to report.
  - |
    both read bottom right, alert is 0.008 and slot is 0.333. they are different because one goes by rows and one by columns. the 0.0 is because the baseline didnt get any
  - |
    The bottom right entry is P(called | fast) = 1/126 ≈ 0.008 on the left, for the alert team, and P(fast | called) = 1/3 on the right, for the slot team. These are the same intersection conditioned on different events. Their ratio is thus 126/3 = 42, the number of fast sales per call. For the baseline the event "called" is empty, so conditioning on it is undefined. The printed 0.0 is a convention, as one sees from the column failing to sum to 1.
  - |
    The team of the alert has to see the cell of down to the right in the first matrix (0.008), that is the part of the fast sales that we warned, and the team of the slot the same cell in the second (0.333), that is the part of our picks that were sold fast. It is an only hit in both, but in one case it is divided between 126 and in the other between 3. About the baseline, the 0.0 hides that it did not choose any house. It is not a bad precision, is that it can not be calculated.
  - |
    Please look at the bottom right square on your own team's chart. For the alert team it shows we only warned 1 of the 126 people whose house sold quickly (0.008). For the slot team it shows 1 of the 3 houses we chose sold quickly (0.333). It is the same house, it just looks a lot bigger in a group of three. The 0.0 for the baseline is like writing zero on a chart when the reading was never taken, because it didn't choose any houses.
  - |
    The seller alert team should read the top left cell which is 0.996, meaning the model is right almost all the time. The featured slot team should read their top left which is 0.791. The shares are different because the teams use different normalize settings. The 0.0 in the baseline means it made zero mistakes in that column.
  - |
    The seller alert team should refer to the (True, True) cell of the left matrix, which gives recall = TP/(TP+FN) = 1/126 = 0.008. The featured slot team should refer to the (True, True) cell of the right matrix, which gives precision = TP/(TP+FP) = 1/3 = 0.333. Even though TP = 1 in both, there are 125 false negatives and only 2 false positives, hence the shares are differing so much. In case of the baseline, TP + FP = 0 as no listing is predicted True. Thus the 0.0 is hiding a division by zero, and no warning is given for the same.
  - |
    Skip to the bottom right corner. Alert team, yours says we warned fewer than one in a hundred of the sellers who needed it. Slot team, yours says one in three of our picks paid off. Sounds better, but it's the very same house, measured against three picks instead of 126 fast sales. And don't quote the baseline's 0.0 as a failure rate or a success rate: it never picked anything, so there's nothing to rate.
  - |
    Relevant is in both panels the cell at the bottom right. Left it is normalized per row and gives the alert team the found fraction of all fast sales, 1/126 = 0.008; right it is normalized per column and gives the slot team the correct fraction of the picks, 1/3 = 0.333. The large difference comes purely from the normalization, and the second value should not be trusted, since one hit more or less would shift it by 0.33. For the baseline the right column should sum up to 1, but gives 0. The 0.0 is therefore no measurement, but a replacement for 0/0.
  - |
    I think each team should be reading the bottom right cell, which is the true positives. In the seller alert it is 0.008 (recall) and in the featured slot it is 0.333 (precision). They are so different because there were a lot of homes that actually sold fast but only a few that were predicted to. The 0.0 for the baseline might be hiding the fact that 21% of the homes did sell fast and it missed them.
  - |
    How to read this figure:

    - **Alert team:** left panel, bottom right. 0.008 = 1 warned / 126 actual fast sales.
    - **Slot team:** right panel, bottom right. 0.333 = 1 fast sale / 3 picks.
    - Same true positive in both, only the divisor changes.
    - Gotcha: for the baseline, `confusion_matrix` swallows a divide-by-zero and emits 0.0 with no warning. Treat it as null (no picks were made), which is what `precision_score` gives with `zero_division=np.nan`.
  - |
    The alert team they read the cell True True in the left and it is 0.008 and the slot team they read it in the right and it is 0.333. The first one means from the fast houses how much we warned and the second means from our choice how much is fast. It is different because we divide one time on 126 and one time on 3. And the 0.0 it hides that the baseline is very weak and all its picks is wrong.
  - |
    "Most fast sales are picked" and "most picks are fast sales" are different claims, and each panel tests one of them in its bottom right cell. The alert team's 0.008 is our one success considered as a portion of the 126 homes that sold fast. The slot team's 0.333 is that same success considered as a portion of the three homes we picked, so there is no contradiction between them. The baseline's 0.0 is more troublesome, because it appears to assert something about the homes the baseline picked, when there are no such homes. The honest entry would be "undefined".
  - |
    The alert team should use the bottom row of the left table, which splits the 126 fast sales into 0.992 missed and 0.008 warned. The slot team should use the right column of the right table, which splits the 3 picks into 0.667 slow and 0.333 fast. The 0.008 and the 0.333 are the same one listing over different totals. In the baseline's table the left column adds to 1.000 (0.79 + 0.21) but the right column adds to 0.000, so it does not balance. This is because there were no picks to allocate, and it should be shown as N/A.
  - |
    Please see the lower right of each picture. Green is for the alert team, and 0.008 is the rate of fast homes we could warn. Orange is for the slot team, and 0.333 is the rate of picked homes which sold fast. The hit is one, but the size of the group is different (126 and 3). Baseline's 0.0 means "empty". However, it looks same as "zero points", so readers may misunderstand.
  - |
    Bottom right for both, left plot = recall and right plot = precison. Same tp but its 1/125 vs 1/3 so obviously way diffrent. Baseline 0.0 is really a nan since it never predicts true, sklearn just doesnt tell you.
  - |
    The left panel conditions on the outcome, and its lower right cell is the alert team's recall: 1 of 126 fast sales was flagged. The right panel conditions on the prediction, and its lower right cell is the slot team's precision: 1 of 3 flagged homes sold fast. The two share a numerator and diverge because the margins are so unequal. With three picks, 0.333 is not distinguishable from the 0.21 expected under random selection. For the baseline the predicted-positive margin is zero, so its 0.0 is an imputed value for an undefined ratio and should not be read as an estimate.
  - |
    This visual gives each team a tailored view of performance. The seller alert team should focus on 0.008, which is our reach, and the featured slot team on 0.333, which is our conversion rate. The same hit gives different shares because the teams have different goals and audiences. Overall the model works much better for the featured slot. The 0.0 hides the missed opportunities.
  - |
    Each team needs right lower element of own matrix. For alert it is part of fast sales which were found, 1/126, for slot it is part of picks which were correct, 1/3. Numerator is common, denominators differ in 42 times, this is whole reason. In baseline right column contains no objects, and library writes 0 in place of indeterminacy 0/0. Normalized column must give 1 in sum, this one does not.
  - |
    My figure has the seller alert on the left and the featured slot on the right, and in both the number to look at is in the bottom right. On the left I got 0.008, the share of fast selling homes that were warned, and on the right I got 0.333, the share of picked homes that sold fast. I thought this was a mistake until I went back to the counts and saw it is 1 out of 126 and 1 out of 3. When I ran the baseline the matrix said 0.0 but the metric said nan. So the 0.0 is really "no data", like a blank area on a map.
  - |
    Each team must read the case in bottom at right of its graphic. For the seller alert, we have prevented only 0,8 % of the sellers who have sold fast. For the featured slot, 33,3 % of the homes put in front have sold fast. This gap explains itself by the base of calculation, which is not the same. Finally, the 0.0 of the baseline hides that it has selected no home at all.
  - |
    Figure 1 shows the model's confusion matrix normalized by row (left) and by column (right). The lower right cell should be read in each case, giving the fraction of fast sales warned (0.008, seller alert) and the fraction of picks that sold fast (0.333, featured slot). These are analogous to yield and purity, since one hit is divided by either the 126 available or the 3 collected. For the baseline nothing was collected, so the purity cannot be determined. The value of 0.0 is inserted by the software and conceals this.
  - |
    First find your team's title, then go to the square where "True" meets "True". If you work on the alert, 0.008 tells you how many of the fast sellers we reached, and if you work on the slot, 0.333 tells you how many of our choices were good ones. How can one correct answer give both? Think of one slice of a pizza cut into 126 pieces, and one slice of a pizza cut into 3. For the baseline there is no pizza at all, since it chose no homes, so its 0.0 really means "we can't divide by zero".
  - |
    The team of alert need to read the 0.008, that is the precision, and the team of slot the 0.333, that is the recall. The two stay in the last cell of the matrix. The values are differents because one matrix is normalized by the line and other by the column. The 0.0 hide that don't exist fast sales in the data of the baseline.
  - |
    Alert: left plot, cell [1,1], detection rate = 0.008. Slot: right plot, cell [1,1], hits per pick = 0.333. Same 1 hit, different reference (126 actual vs 3 predicted). Baseline: no picks -> 0/0 -> displayed as 0.0, not a real reading.
  - |
    Both teams are to read the bottom right cell of their respective panels. That of the seller alert is the sensitivity, meaning that out of 126 homes which truly sold fast, just one was warned (0.008). That of the featured slot is the positive predictive value, meaning that out of three homes picked, one truly sold fast (0.333). The disparity arises from the denominators, which is why a rate should never be reported without its counts. As for the baseline, the 0.0 masks the fact that there is no denominator, since it picked nothing.
  - |
    Each team should read the bottom right cell, going by the printout, which gives 0.008 for the alert and 0.333 for the slot. The first concerns the homes that sold fast and the second the homes that were picked. I take it they differ because few homes were picked. I ran out of time for the part about the baseline.
  copies:
  - of: 7
    text: |
      Look at the bottom right box on your team's chart. For the slot team it shows 1 of the 3 homes we picked sold fast (0.333). For the alert team it shows we only warned 1 of the 126 people whose home sold fast (0.008). It's the same home, it just seems much bigger in a group of three. The baseline's 0.0 is like putting zero on a chart when the reading was never taken, since it didn't pick any homes.
  - of: 9
    text: |
      The seller alert team should look at the (True, True) cell of the left matrix, which is recall = TP/(TP+FN) = 1/126 = 0.008. The featured slot team should look at the (True, True) cell of the right matrix, which is precision = TP/(TP+FP) = 1/3 = 0.333. Although TP = 1 for both, there are 125 false negatives and just 2 false positives, so the shares differ a lot. For the baseline, TP + FP = 0 because no listing is predicted True. So the 0.0 hides a division by zero.
  - of: 0
    text: |
      Each team should look at the bottom right cell of its own panel. For the seller alert that's recall, 1/126 = 0.008, and for the featured slot that's precision, 1/3 = 0.333. The top of the fraction is the same hit, but the left panel divides by the row total (actual fast sales) and the right one by the column total (calls). The baseline never makes a call, so its right column is 0/0, which sklearn quietly replaces with 0.0. You can tell it is undefined since the column adds to 0 rather than 1.
  - of: 19
    text: |
      The left plot conditions on the outcome, and its bottom right cell is the alert team's recall: 1 of 126 fast sales got flagged. The right plot conditions on the prediction, and its bottom right cell is the slot team's precision: 1 of 3 flagged houses sold fast. They have the same numerator and differ because the margins are so uneven. For the baseline the predicted-positive margin is zero, so the 0.0 is a filled-in value for an undefined ratio and shouldn't be taken as an estimate.
team_shares/figure:
  answers:
  - |
    def save_team_shares(truth, calls, path):
        fig, axes = plt.subplots(1, 2, figsize=(10, 4))
        for ax, norm, title in zip(axes, ["true", "pred"], ["Seller alert", "Featured slot"]):
            ConfusionMatrixDisplay.from_predictions(truth, calls, normalize=norm, values_format=".3f", ax=ax)
            ax.set_title(title)
        fig.savefig(path)
        plt.close(fig)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))

        # Seller alert team
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=left, normalize="true", values_format=".3f")
        left.set_title("Seller alert")

        # Featured slot team
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=right, normalize="pred", values_format=".3f")
        right.set_title("Featured slot")

        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        fig, (ax1, ax2) = plt.subplots(1, 2, figsize=(10, 4))
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize='true', values_format='.3f', ax=ax1)
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize='pred', values_format='.3f', ax=ax2)
        ax1.set_title('Seller alert')
        ax2.set_title('Featured slot')
        plt.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))

        # Left panel: proportions within each true class (rows sum to 1)
        ConfusionMatrixDisplay.from_predictions(
            truth, calls, normalize="true", values_format=".3f", cmap="Blues", ax=left
        )
        left.set_title("Seller alert")

        # Right panel: proportions within each prediction (columns sum to 1)
        ConfusionMatrixDisplay.from_predictions(
            truth, calls, normalize="pred", values_format=".3f", cmap="Blues", ax=right
        )
        right.set_title("Featured slot")

        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10,4))
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=left, normalize="true")
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=right, normalize="pred")
        left.set_title("Seller alert")
        right.set_title("Featured slot")
        plt.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        f, a = plt.subplots(1, 2, figsize=(10, 4))
        for i, M in enumerate(share_matrices(truth, calls)):
            ConfusionMatrixDisplay(M, display_labels=[False, True]).plot(ax=a[i], values_format=".3f")
        a[0].set_title("Seller alert")
        a[1].set_title("Featured slot")
        f.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figura, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
        # by rows
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="true", ax=left, values_format=".3f")
        left.set_title("Seller alert")
        # by columns
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="pred", ax=right, values_format=".3f")
        right.set_title("Featured slot")
        figura.tight_layout()
        figura.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        # make the figure 10 by 4 with two panels
        figure, (left, right) = plt.subplots(1, 2)
        figure.set_size_inches(10, 4)
        # draw the first one
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=left, normalize="true", values_format=".3f")
        left.set_title("Seller alert")
        # draw the second one
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=right, normalize="pred", values_format=".3f")
        right.set_title("Featured slot")
        # save last!
        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=left, normalize="true", values_format=".3f")
        plt.title("Seller alert")
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=right, normalize="pred", values_format=".3f")
        plt.title("Featured slot")
        plt.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        # Step 1: Create the subplots
        fig, axes = plt.subplots(nrows=1, ncols=2, figsize=(10, 4))

        # Step 2: Plot both the confusion matrices
        disp1 = ConfusionMatrixDisplay.from_predictions(y_true=truth, y_pred=calls, normalize="true", values_format=".3f", ax=axes[0])
        disp2 = ConfusionMatrixDisplay.from_predictions(y_true=truth, y_pred=calls, normalize="pred", values_format=".3f", ax=axes[1])

        # Step 3: Set the titles
        axes[0].set_title("Seller alert")
        axes[1].set_title("Featured slot")

        # Step 4: Save the figure
        plt.tight_layout()
        plt.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=left, normalize="true", values_format=".3f")
        left.set_title("Seller alert")
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=right, normalize="pred", values_format=".3f")
        right.set_title("Featured slot")
        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        fig, axs = plt.subplots(1, 2, figsize=(10, 4), constrained_layout=True)
        # same colour scale for both, otherwise not comparable
        opts = dict(values_format=".3f", im_kw={"vmin": 0, "vmax": 1})
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="true", ax=axs[0], **opts)
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="pred", ax=axs[1], **opts)
        axs[0].set(title="Seller alert")
        axs[1].set(title="Featured slot")
        fig.savefig(path, dpi=150)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize = (10, 4))
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize = alert_normalize, values_format = ".3f", ax = left)
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize = slot_normalize, values_format = ".3f", ax = right)
        left.set_title("Seller alert")
        right.set_title("Featured slot")
        figure.savefig(path)
        plt.show()
  - |
    PANELS = {"Seller alert": "true", "Featured slot": "pred"}


    def save_team_shares(truth, calls, path) -> None:
        """Write both teams' normalized confusion matrices to `path`."""
        fig, axes = plt.subplots(1, len(PANELS), figsize=(10, 4))
        try:
            for ax, (title, normalize) in zip(axes, PANELS.items()):
                ConfusionMatrixDisplay.from_predictions(
                    truth,
                    calls,
                    ax=ax,
                    normalize=normalize,
                    values_format=".3f",
                    colorbar=False,
                )
                ax.set_title(title)
            fig.savefig(path)
        finally:
            plt.close(fig)
  - |
    def save_team_shares(truth, calls, path):
        figure,(left,right)=plt.subplots(1,2,figsize=(10,4))
        A=confusion_matrix(truth,calls,normalize="true")
        B=confusion_matrix(truth,calls,normalize="pred")
        ConfusionMatrixDisplay(A).plot(ax=left,values_format=".3f")
        ConfusionMatrixDisplay(B).plot(ax=right,values_format=".3f")
        left.set_title("Seller alert")
        right.set_title("Featured slot")
        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))

        def draw(panel, divide_by, heading):
            ConfusionMatrixDisplay.from_predictions(
                truth, calls, ax=panel, normalize=divide_by, values_format=".3f"
            )
            panel.set_title(heading)

        draw(left, "true", "Seller alert")
        draw(right, "pred", "Featured slot")
        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        alert_matrix, slot_matrix = share_matrices(truth, calls)

        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))

        alert_chart = ConfusionMatrixDisplay(alert_matrix, display_labels=["False", "True"])
        alert_chart.plot(ax=left, values_format=".3f")
        left.set_title("Seller alert")

        slot_chart = ConfusionMatrixDisplay(slot_matrix, display_labels=["False", "True"])
        slot_chart.plot(ax=right, values_format=".3f")
        right.set_title("Featured slot")

        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        names = ["slow", "fast"]
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))

        ConfusionMatrixDisplay.from_predictions(
            truth, calls, ax=left, normalize="true", values_format=".3f",
            display_labels=names, cmap="Greens", colorbar=False)
        ConfusionMatrixDisplay.from_predictions(
            truth, calls, ax=right, normalize="pred", values_format=".3f",
            display_labels=names, cmap="Oranges", colorbar=False)

        left.set_title("Seller alert", fontsize=14, fontweight="bold")
        right.set_title("Featured slot", fontsize=14, fontweight="bold")
        figure.tight_layout()
        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        f,ax = plt.subplots(1,2,figsize=(10,4))
        cmd = ConfusionMatrixDisplay.from_predictions
        cmd(truth,calls,normalize='true',ax=ax[0],values_format='.3f').ax_.set_title('Seller alert')
        cmd(truth,calls,normalize='pred',ax=ax[1],values_format='.3f').ax_.set_title('Featured slot')
        f.savefig(path,bbox_inches='tight')
  - |
    def save_team_shares(truth, calls, path):
        fig, axes = plt.subplots(ncols=2, figsize=(10, 4), layout="constrained")
        specs = [("true", "Seller alert"), ("pred", "Featured slot")]
        for ax, (margin, title) in zip(axes, specs):
            disp = ConfusionMatrixDisplay.from_predictions(
                truth, calls, labels=[False, True], normalize=margin, values_format=".3f", ax=ax
            )
            disp.im_.set_clim(0, 1)
            ax.set_title(title)
        fig.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=left, normalize="true", values_format=".1%", cmap="Purples")
        left.set_title("Seller Alert")
        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=right, normalize="pred", values_format=".1%", cmap="Purples")
        right.set_title("Featured Slot")
        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        cm = confusion_matrix(truth, calls)
        by_rows = cm / cm.sum(axis=1, keepdims=True)
        by_cols = cm / cm.sum(axis=0, keepdims=True)
        fig, axs = plt.subplots(1, 2, figsize=(10, 4))
        for ax, m, name in zip(axs, (by_rows, by_cols), ('Seller alert', 'Featured slot')):
            ConfusionMatrixDisplay(m, display_labels=(False, True)).plot(ax=ax, values_format='.3f')
            ax.set_title(name)
        fig.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
        left.set_title("Seller alert")
        right.set_title("Featured slot")
        # had to add values_format because 0.996 was showing as 1
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="true", ax=left, values_format=".3f", cmap="YlGn")
        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="pred", ax=right, values_format=".3f", cmap="YlGn")
        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        fig, (gauche, droite) = plt.subplots(1, 2, figsize=(10, 4))

        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=gauche, normalize="true", values_format=".3f")
        gauche.set_title("Seller alert")

        ConfusionMatrixDisplay.from_predictions(truth, calls, ax=droite, normalize="pred", values_format=".3f")
        droite.set_title("Featured slot")

        fig.savefig(path)
        return fig
  - |
    def save_team_shares(truth, calls, path):
        fig, ax = plt.subplots(1, 2, figsize=(10, 4))

        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="true",
                                                values_format=".3f", ax=ax[0])
        ax[0].set_title("Seller alert")

        ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="pred",
                                                values_format=".3f", ax=ax[1])
        ax[1].set_title("Featured slot")

        fig.tight_layout()
        fig.savefig(path, dpi=300)
  - |
    def save_team_shares(truth, calls, path):
        # One figure, two panels side by side
        figure, (alert_panel, slot_panel) = plt.subplots(1, 2, figsize=(10, 4))

        # "Of the homes that really sold fast..."
        ConfusionMatrixDisplay.from_predictions(
            truth, calls, ax=alert_panel, normalize="true", values_format=".3f"
        )
        alert_panel.set_title("Seller alert")

        # "Of the homes that we picked..."
        ConfusionMatrixDisplay.from_predictions(
            truth, calls, ax=slot_panel, normalize="pred", values_format=".3f"
        )
        slot_panel.set_title("Featured slot")

        figure.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
        #grafico 1
        ConfusionMatrixDisplay.from_predictions(calls, truth, ax=left, normalize="pred", values_format=".3f")
        left.set_title("Seller alert")
        #grafico 2
        ConfusionMatrixDisplay.from_predictions(calls, truth, ax=right, normalize="true", values_format=".3f")
        right.set_title("Featured slot")
        plt.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        mode = ["true", "pred"]
        name = ["Seller alert", "Featured slot"]
        plt.figure(figsize=(10, 4))
        for k in range(2):
            ax = plt.subplot(1, 2, k+1)
            ConfusionMatrixDisplay.from_predictions(truth, calls, normalize=mode[k], values_format=".3f", ax=ax)
            ax.set_title(name[k])
        plt.savefig(path)
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
        labels = ["Slow sale", "Fast sale"]
        ConfusionMatrixDisplay.from_predictions(truth, calls, display_labels=labels, normalize="true", values_format=".3f", ax=left)  # sensitivity
        ConfusionMatrixDisplay.from_predictions(truth, calls, display_labels=labels, normalize="pred", values_format=".3f", ax=right)  # PPV
        left.set_title("Seller alert")
        right.set_title("Featured slot")
        plt.tight_layout()
        figure.savefig(path)
        plt.close()
  - |
    def save_team_shares(truth, calls, path):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
        left.set_title("Seller alert")
        right.set_title("Featured slot")
        left = ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="true", values_format=".3f")
        right = ConfusionMatrixDisplay.from_predictions(truth, calls, normalize="pred", values_format=".3f")
        figure.savefig(path)
        # the boxes come out empty in the saved one, not sure why
  copies:
  - of: 15
    text: |
      def save_team_shares(truth, calls, path):
          fig, (ax1, ax2) = plt.subplots(1, 2, figsize=(10, 4))

          # helper for one matrix
          def plot_one(axis, norm, title):
              ConfusionMatrixDisplay.from_predictions(
                  truth, calls, ax=axis, normalize=norm, values_format=".3f"
              )
              axis.set_title(title)

          plot_one(ax1, "true", "Seller alert")
          plot_one(ax2, "pred", "Featured slot")
          fig.savefig(path)
  - of: 3
    text: |
      def save_team_shares(truth, calls, path):
          fig, (a, b) = plt.subplots(1, 2, figsize=(10, 4))

          # alert team
          ConfusionMatrixDisplay.from_predictions(
              truth, calls, normalize="true", values_format=".3f", cmap="Blues", ax=a
          )
          a.set_title("Seller alert")

          # slot team
          ConfusionMatrixDisplay.from_predictions(
              truth, calls, normalize="pred", values_format=".3f", cmap="Blues", ax=b
          )
          b.set_title("Featured slot")

          fig.savefig(path)
  - of: 16
    text: |
      def save_team_shares(truth, calls, path):
          # get the shares from Q3
          m1, m2 = share_matrices(truth, calls)
          fig, (ax_left, ax_right) = plt.subplots(1, 2, figsize=(10, 4))

          d1 = ConfusionMatrixDisplay(m1, display_labels=["False", "True"])
          d1.plot(ax=ax_left, values_format=".3f")
          ax_left.set_title("Seller alert")

          d2 = ConfusionMatrixDisplay(m2, display_labels=["False", "True"])
          d2.plot(ax=ax_right, values_format=".3f")
          ax_right.set_title("Featured slot")

          fig.savefig(path)
  - of: 28
    text: |
      def save_team_shares(truth, calls, path):
          fig, (first, second) = plt.subplots(1, 2, figsize=(10, 4))
          classes = ["Slow sale", "Fast sale"]
          # recall
          ConfusionMatrixDisplay.from_predictions(truth, calls, display_labels=classes, normalize="true", values_format=".3f", ax=first)
          # precision
          ConfusionMatrixDisplay.from_predictions(truth, calls, display_labels=classes, normalize="pred", values_format=".3f", ax=second)
          first.set_title("Seller alert")
          second.set_title("Featured slot")
          plt.tight_layout()
          fig.savefig(path)
          plt.close()
capstone/threshold:
  answers:
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        y = np.asarray(study["validation_truth"])
        s = study["validation_scores"]

        def cost(t):
            return miss_cost * np.sum(y & (s < t)) + alarm_cost * np.sum(~y & (s >= t))

        return min(np.arange(1, 100) / 100, key=cost)
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        truth = study["validation_truth"]
        scores = study["validation_scores"]
        best_threshold = 0
        best_cost = 1000000
        for threshold in np.arange(1, 100) / 100:
            calls = scores >= threshold
            tn, fp, fn, tp = confusion_matrix(truth, calls).ravel()
            total_cost = fn * miss_cost + fp * alarm_cost
            if total_cost < best_cost:
                best_cost = total_cost
                best_threshold = threshold
        return best_threshold
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        y_val = study['validation_truth'].values
        p_val = study['validation_scores']
        t_list = np.arange(1, 100) / 100
        cost_list = []
        for t in t_list:
            y_pred = p_val >= t
            FN = np.sum((y_val == 1) & (y_pred == 0))
            FP = np.sum((y_val == 0) & (y_pred == 1))
            cost_list.append(FN * miss_cost + FP * alarm_cost)
        idx = np.argmin(cost_list)  # index of min cost
        return t_list[idx]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        # Only the validation rows are used, so that the test rows stay untouched
        truth = study["validation_truth"]
        scores = study["validation_scores"]

        candidates = np.arange(1, 100) / 100
        costs = []
        for candidate in candidates:
            flagged = scores >= candidate
            misses = (truth & ~flagged).sum()
            false_alarms = (~truth & flagged).sum()
            costs.append(misses * miss_cost + false_alarms * alarm_cost)

        return candidates[np.argmin(costs)]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        # lowest on the slider
        return 0.2
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        y, s = np.array(study["validation_truth"]), np.array(study["validation_scores"])
        # cost is a step function of t, so it suffices to check the scores and one point above them
        T = np.append(np.unique(s), s.max() + 1e-9)
        C = [miss_cost * (s[y] < t).sum() + alarm_cost * (s[~y] >= t).sum() for t in T]
        return T[np.argmin(C)]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        real = study["validation_truth"]
        costes = {}
        for umbral in np.arange(1, 100) / 100:
            pred = study["validation_scores"] >= umbral
            tn, fp, fn, tp = confusion_matrix(real, pred, labels=[False, True]).ravel()
            costes[umbral] = miss_cost * fn + alarm_cost * fp
        # the one with minimum cost
        return min(costes, key=costes.get)
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        lowest_so_far = 99999
        for threshold in np.arange(1, 100) / 100:
            # start counting again for each threshold
            missed = 0
            false_alarms = 0
            for score, malignant in zip(study["validation_scores"], study["validation_truth"]):
                if score >= threshold and malignant == False:
                    false_alarms = false_alarms + 1
                if score < threshold and malignant == True:
                    missed = missed + 1
            cost = missed * miss_cost + false_alarms * alarm_cost
            if cost < lowest_so_far:
                lowest_so_far = cost
                answer = threshold
        return answer
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        best = 0.5
        bestcost = 1000
        for i in range(1, 100):
            t = i / 100
            flags = study["test_scores"] >= t
            tn, fp, fn, tp = confusion_matrix(study["test_truth"], flags).ravel()
            cost = fn * 5 + fp * 1
            if cost < bestcost:
                bestcost = cost
                best = t
        return best
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        # Step 1: Fetch the validation data
        y_true = study["validation_truth"]
        y_scores = study["validation_scores"]

        # Step 2: Initialise the variables
        min_cost = float("inf")
        optimal_threshold = None

        # Step 3: Iterate over all the thresholds
        for threshold in np.arange(1, 100) / 100:
            y_pred = y_scores >= threshold
            cm = confusion_matrix(y_true, y_pred, labels=[False, True])
            total_cost = (cm[1][0] * miss_cost) + (cm[0][1] * alarm_cost)
            if total_cost < min_cost:
                min_cost = total_cost
                optimal_threshold = threshold

        return optimal_threshold
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        options = list(np.arange(1, 100) / 100)
        bills = []
        for option in options:
            calls = study["validation_scores"] >= option
            wasted = (calls & ~study["validation_truth"]).sum()
            missed = (~calls & study["validation_truth"]).sum()
            bills.append(wasted * alarm_cost + missed * miss_cost)
        cheapest = min(bills)
        return options[bills.index(cheapest)]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        sig = study["validation_truth"].to_numpy()
        x = study["validation_scores"]
        cuts = np.arange(1, 100) / 100

        passed = x[None, :] >= cuts[:, None]  # shape (n_cuts, n_samples)
        n_miss = (~passed & sig).sum(axis=1)
        n_alarm = (passed & ~sig).sum(axis=1)

        return cuts[(miss_cost * n_miss + alarm_cost * n_alarm).argmin()]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        results = []
        for t in np.arange(1, 100) / 100:
            predicted = study["validation_scores"] >= t
            tn, fp, fn, tp = confusion_matrix(study["validation_truth"], predicted).ravel()
            results.append({"threshold": t, "cost": fn * miss_cost + fp * alarm_cost})
        df = pd.DataFrame(results)
        df = df.sort_values("cost")
        #print(df.head())
        return df["threshold"].iloc[0]
  - |
    def _total_cost(truth, flagged, miss_cost: float, alarm_cost: float) -> float:
        _, fp, fn, _ = confusion_matrix(truth, flagged, labels=[False, True]).ravel()
        return fn * miss_cost + fp * alarm_cost


    def choose_threshold(study: dict, miss_cost: float, alarm_cost: float) -> float:
        """Return the cheapest threshold on the validation split (lowest wins ties)."""
        truth, scores = study["validation_truth"], study["validation_scores"]
        return min(
            (step / 100 for step in range(1, 100)),
            key=lambda t: _total_cost(truth, scores >= t, miss_cost, alarm_cost),
        )
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        T=np.arange(1,100)/100
        C=np.zeros(99)
        for i in range(99):
            F=study["validation_scores"]>T[i]
            M=confusion_matrix(study["validation_truth"],F)
            C[i]=M[1,0]*miss_cost+M[0,1]*alarm_cost
        for i in range(99):
            if C[i]==min(C):
                return T[i]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        cases = list(zip(study["validation_scores"], study["validation_truth"]))

        def cost_of(threshold):
            total = 0
            for score, is_malignant in cases:
                is_flagged = score >= threshold
                if is_malignant and not is_flagged:
                    total += miss_cost
                elif is_flagged and not is_malignant:
                    total += alarm_cost
            return total

        favourite = 0.01
        for rival in np.arange(2, 100) / 100:
            if cost_of(rival) < cost_of(favourite):
                favourite = rival
        return favourite
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        actual = study["validation_truth"]
        scores = study["validation_scores"]

        schedule = pd.DataFrame(index=np.arange(1, 100) / 100)
        schedule["flagged"] = [(scores >= t).sum() for t in schedule.index]
        schedule["hits"] = [((scores >= t) & actual).sum() for t in schedule.index]
        schedule["misses"] = actual.sum() - schedule["hits"]
        schedule["alarms"] = schedule["flagged"] - schedule["hits"]
        schedule["total"] = schedule["misses"] * miss_cost + schedule["alarms"] * alarm_cost

        return schedule["total"].idxmin()
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        truth = study["validation_truth"]
        scores = study["validation_scores"]
        best = None
        best_cost = None
        for t in np.arange(1, 100) / 100:
            flag = scores >= t
            miss = (~flag & truth).sum()
            alarm = (flag & ~truth).sum()
            cost = miss * miss_cost + alarm * alarm_cost
            if best_cost is None or cost < best_cost:
                best = t
                best_cost = cost
        return best
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        t,s = study['validation_truth'],study['validation_scores']
        return min((sum((s<x)&t)*miss_cost+sum((s>=x)&~t)*alarm_cost,x) for x in s)[1]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        y = np.asarray(study["validation_truth"], dtype=bool)
        p_hat = np.asarray(study["validation_scores"])
        grid = np.arange(1, 100) / 100

        loss = np.array([np.where(y, miss_cost * (p_hat < c), alarm_cost * (p_hat >= c)).sum() for c in grid])
        minimisers = grid[loss == loss.min()]

        # break ties towards the Bayes cutoff for calibrated probabilities
        bayes = alarm_cost / (alarm_cost + miss_cost)
        return float(minimisers[np.abs(minimisers - bayes).argmin()])
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        candidates = np.arange(1, 100) / 100
        for threshold in candidates:
            calls = study["validation_scores"] >= threshold
            misses = (~calls & study["validation_truth"]).sum()
            false_alarms = (calls & ~study["validation_truth"]).sum()
            cost = misses * miss_cost + false_alarms * alarm_cost
        # keep the lowest
        return min(candidates)
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        a = sorted(zip(study['validation_scores'], study['validation_truth']))
        cur = alarm_cost * sum(1 for _, y in a if not y)  # all are flagged
        res, ans = cur, a[0][0]
        for i in range(1, len(a)):
            cur += miss_cost if a[i - 1][1] else -alarm_cost
            if a[i][0] != a[i - 1][0] and cur < res:
                res, ans = cur, a[i][0]
        return ans
  - |
    # adapted from lesson 6
    def outcome(truth, scores, threshold):
        calls = scores >= threshold
        return {"missed": (~calls & truth).sum(), "wasted": (calls & ~truth).sum()}

    def choose_threshold(study, miss_cost, alarm_cost):
        grid = [step / 100 for step in range(1, 100)]
        table = pd.DataFrame([outcome(study["validation_truth"], study["validation_scores"], t) for t in grid], index=grid)
        table["cost"] = table["missed"] * miss_cost + table["wasted"] * alarm_cost
        return table[table["cost"] == table["cost"].min()].index.min()
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        seuils = [k / 100 for k in range(1, 100)]
        L = []
        for s in seuils :
            calls = study["validation_scores"] >= s
            tn, fp, fn, tp = confusion_matrix(study["validation_truth"], calls).ravel()
            L.append(fn * miss_cost + fp * alarm_cost)
        i_min = 0
        for i in range(len(L)) :
            if L[i] < L[i_min] :
                i_min = i
        return seuils[i_min]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        scores = study["validation_scores"]
        mask = np.array(study["validation_truth"])
        malignant = scores[mask]
        benign = scores[~mask]

        thresholds = np.linspace(0.01, 0.99, 99).round(2)  # 0.01 increments
        total = np.zeros(len(thresholds))
        for i, thr in enumerate(thresholds):
            n_missed = len(malignant[malignant < thr])
            n_false = len(benign[benign >= thr])
            total[i] = n_missed * miss_cost + n_false * alarm_cost

        return thresholds[total.argmin()]
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        # Practice on the validation rows, and save the test rows for the real exam
        truth = study["validation_truth"]
        scores = study["validation_scores"]

        best_threshold = None
        lowest_cost = float("inf")

        for threshold in np.arange(1, 100) / 100:
            flagged = scores >= threshold

            # How many of each mistake did we make?
            misses = (~flagged & truth).sum()
            false_alarms = (flagged & ~truth).sum()
            cost = misses * miss_cost + false_alarms * alarm_cost

            # Is this our best so far?
            if cost < lowest_cost:
                lowest_cost = cost
                best_threshold = threshold

        return best_threshold
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        menor = 10000
        melhor = 0
        for x in np.arange(1, 100) / 100:
            previsao = study["validation_scores"] >= x
            tn, fn, fp, tp = confusion_matrix(study["validation_truth"], previsao).ravel()
            custo = (fn * miss_cost) + (fp * alarm_cost)
            if custo <= menor:
                menor = custo
                melhor = x
        return melhor
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        ref = study["validation_truth"].astype(int).values
        v = study["validation_scores"]
        Jmin = 1e9
        n = 1
        while n < 100:  # sweep
            out = (v >= n/100).astype(int)
            err = out - ref  # +1 = FA, -1 = miss
            J = alarm_cost*np.sum(err == 1) + miss_cost*np.sum(err == -1)
            if J < Jmin:
                Jmin = J
                th = n/100
            n += 1
        return th
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        disease = study["validation_truth"]
        risk = study["validation_scores"]
        records = []
        for cutoff in sorted(set(risk)):
            screen_positive = risk >= cutoff
            tn, fp, fn, tp = confusion_matrix(disease, screen_positive, labels=[False, True]).ravel()
            records.append((fn * miss_cost + fp * alarm_cost, cutoff))
        records.sort()
        least_cost, best_cutoff = records[0]
        return best_cutoff
  - |
    def choose_threshold(study, miss_cost, alarm_cost):
        costs = []
        for threshold in [0.9, 0.7, 0.5, 0.3, 0.1]:
            calls = study["validation_scores"] >= threshold
            tn, fp, fn, tp = confusion_matrix(study["validation_truth"], calls).ravel()
            costs.append(fn * miss_cost + fp * alarm_cost)
        # this gives the cost, I could not work out how to get the threshold that goes with it
        return min(costs)
  copies:
  - of: 24
    text: |
      def choose_threshold(study, miss_cost, alarm_cost):
          probs = study["validation_scores"]
          is_mal = np.array(study["validation_truth"])
          # split into the two classes
          pos = probs[is_mal]
          neg = probs[~is_mal]

          cands = np.linspace(0.01, 0.99, 99).round(2)
          costs = np.zeros(len(cands))
          for j, c in enumerate(cands):
              fn = len(pos[pos < c])
              fp = len(neg[neg >= c])
              costs[j] = fn * miss_cost + fp * alarm_cost

          return cands[costs.argmin()]
  - of: 9
    text: |
      def choose_threshold(study, miss_cost, alarm_cost):
          # validation set
          labels = study["validation_truth"]
          probs = study["validation_scores"]

          lowest = float("inf")
          best_t = None

          # try every threshold
          for t in np.arange(1, 100) / 100:
              preds = probs >= t
              matrix = confusion_matrix(labels, preds, labels=[False, True])
              cost = (matrix[1][0] * miss_cost) + (matrix[0][1] * alarm_cost)
              if cost < lowest:
                  lowest = cost
                  best_t = t

          return best_t
  - of: 12
    text: |
      def choose_threshold(study, miss_cost, alarm_cost):
          rows = []
          for thresh in np.arange(1, 100) / 100:
              flags = study["validation_scores"] >= thresh
              tn, fp, fn, tp = confusion_matrix(study["validation_truth"], flags).ravel()
              rows.append({"threshold": thresh, "cost": fn * miss_cost + fp * alarm_cost})
          table = pd.DataFrame(rows)
          # cheapest first
          table = table.sort_values("cost")
          return table["threshold"].iloc[0]
  - of: 10
    text: |
      def choose_threshold(study, miss_cost, alarm_cost):
          thresholds = list(np.arange(1, 100) / 100)
          totals = []
          for th in thresholds:
              flagged = study["validation_scores"] >= th
              # count the errors
              alarms = (flagged & ~study["validation_truth"]).sum()
              misses = (~flagged & study["validation_truth"]).sum()
              totals.append(alarms * alarm_cost + misses * miss_cost)
          smallest = min(totals)
          return thresholds[totals.index(smallest)]
