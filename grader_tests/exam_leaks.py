"""The steps from which "spot the leak" is made. The practice notebook has steps of its own."""

from typing import NamedTuple


class Leak(NamedTuple):
    step: str
    why: str
    remedy: str


class Story(NamedTuple):
    task: str
    leaks: list[Leak]
    sound: list[str]


EXAM_STORIES = [
    Story(
        "A phone company wants to predict, on the first day of a month, which customers will leave during that month.",
        [
            Leak(
                "Use as a feature whether the customer was sent a final bill that month.",
                "A final bill is sent only after a customer has left.",
                "Drop that feature.",
            ),
            Leak(
                "Copy the rows of those who left until the classes are equal, and then split.",
                "Copies of training rows end up among the test rows.",
                "Split first, and copy only training rows.",
            ),
            Leak(
                "Keep the 20 features that best match the labels of all the rows, and then split.",
                "The labels of the test rows helped to choose the features.",
                "Choose the features on the training rows alone.",
            ),
            Leak(
                "Try 200 thresholds on the test rows, and report the best F1.",
                "The threshold is fitted to the luck of the test rows.",
                "Choose it on validation rows.",
            ),
        ],
        [
            "Use as a feature how many complaints the customer made last year.",
            "Use as a feature how many months the contract has left on that day.",
            "Scale the features inside a pipeline that is fitted on the training rows.",
            "Give the customers who left a larger weight in training.",
            "Compare three models by cross-validation inside the training rows.",
            "Put an interval around the test score with the bootstrap.",
        ],
    ),
    Story(
        "A clinic wants to tell from photos of a new patient's skin whether a mark is dangerous. It has about ten photos of each past patient.",
        [
            Leak(
                "Shuffle all the photos, and take a fifth of them as test rows.",
                "Photos of one patient are on both sides, so the model can recognise the patient.",
                "Split by patient.",
            ),
            Leak(
                "Use as a feature whether the mark was later removed by surgery.",
                "Surgery happens after the diagnosis, and because of it.",
                "Drop that feature.",
            ),
            Leak(
                "Add a mirrored copy of each photo, and then pick the test photos at random.",
                "Near copies of training photos end up among the test photos.",
                "Split by patient first, and mirror only training photos.",
            ),
            Leak(
                "Train 50 models, and report the highest of their test scores.",
                "The test rows chose the model, so its score includes their luck.",
                "Choose on validation rows, and test only the winner.",
            ),
        ],
        [
            "Use as a feature the patient's age on the day of the photo.",
            "Resize every photo to 200 by 200 pixels before the split.",
            "Choose the threshold on validation patients, from the cost of each mistake.",
            "Calibrate the model on patients that are held out of the training rows.",
            "Drop some harmless marks from the training rows only.",
            "Report recall separately for light and dark skin.",
        ],
    ),
    Story(
        "An airline wants to predict, a day before each flight next year, whether it will arrive late. It has five years of past flights.",
        [
            Leak(
                "Shuffle the five years, and take a fifth of the flights as test rows.",
                "The model trains on flights from the same days as the test flights, and from later ones.",
                "Train on the earlier years, and test on the last.",
            ),
            Leak(
                "Use as a feature how many minutes late the flight took off.",
                "That is not known a day before the flight.",
                "Drop that feature.",
            ),
            Leak(
                "Use as a feature each route's share of late flights, worked out from all the rows.",
                "The labels of the test rows are part of that feature.",
                "Work it out from the training rows alone.",
            ),
            Leak(
                "Use as a feature the weather that was measured at landing.",
                "A day before, only a forecast is known.",
                "Use the forecast from the day before.",
            ),
        ],
        [
            "Use as a feature the hour at which the flight is planned to leave.",
            "Use as a feature the weather forecast from two days before.",
            "Fill gaps with medians that are worked out from the training rows.",
            "Choose the model's settings on a validation year that comes before the test year.",
            "Report average precision beside the share of late flights.",
            "Turn the name of each airport into columns of 0s and 1s.",
        ],
    ),
]

PRACTICE_STORIES = [
    Story(
        "A university wants to predict, in the second week of a course, which students will fail it.",
        [
            Leak(
                "Use as a feature whether the student signed up to take the course again.",
                "Students sign up again only after they have failed.",
                "Drop that feature.",
            ),
            Leak(
                "Use as a feature the share of all the course's lectures that the student attended.",
                "Most of those lectures come after the second week.",
                "Count only the first two weeks.",
            ),
            Leak(
                "Remove the test rows that the model finds hardest, as they are probably errors.",
                "In real use, nobody removes the hard cases.",
                "Score every test row.",
            ),
        ],
        [
            "Use as a feature the student's grades from the year before.",
            "Use as a feature the score in a quiz from the first week.",
            "Test on the latest year, and train on the years before it.",
            "Compare the model with a rule that always predicts a pass.",
            "Fix the random seed, so that the results repeat.",
        ],
    ),
    Story(
        "A wildlife group wants to recognise one kind of bird in sound clips from new forests. Each of its long recordings is cut into many clips.",
        [
            Leak(
                "Deal the clips into five folds at random.",
                "Clips with the same background noise are in training and in testing.",
                "Make the folds by forest.",
            ),
            Leak(
                "Use as a feature the length of the note that the expert wrote about the clip.",
                "The note is written when the clip is labelled, and new clips have none.",
                "Drop that feature.",
            ),
            Leak(
                "Keep changing the model until its test score stops rising.",
                "The test rows have guided every choice.",
                "Make the changes on validation rows, and test once.",
            ),
        ],
        [
            "Use as a feature the time of day of the clip.",
            "Convert every clip to the same file format.",
            "Add noise to the training clips only.",
            "Draw a precision-recall curve, because the bird is rare.",
            "Stop training when the score on validation forests stops rising.",
        ],
    ),
]
