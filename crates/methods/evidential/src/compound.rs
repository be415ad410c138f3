//! Section 3.1: which training rows are of a compound class.

use ndarray::Array2;
use rbfnet_core::{Context, Lots, TrainingSet};

use crate::{Evidential, NaiveBayes};

/// Each row's set of classes, and naive Bayes's confusion matrix: true classes by predicted ones.
pub(crate) fn relabel(
    settings: &Evidential,
    train: TrainingSet,
    context: Context,
) -> (Vec<Vec<usize>>, Array2<usize>) {
    let (rows, frame) = train.y.dim();
    let classes = train.classes().unwrap_or_else(|| vec![0; rows]);
    let (mut labels, mut confusion) =
        (Vec::from_iter(classes.iter().map(|&class| vec![class])), Array2::zeros((frame, frame)));
    let lots =
        Lots::shuffle(rows, context.groups, Some(&classes), context.seed.derive("naive Bayes"));

    // Step 1: out-of-fold posteriors. A row whose class has no other rows to learn from keeps it.
    let fold = |fold: usize| {
        let (learnt, tested) = lots.fold(fold + 1, settings.folds);
        let bayes = NaiveBayes::fit(train.x, &classes, frame, &learnt);
        let judged = tested.into_iter().filter(|&row| bayes.knows(classes[row]));
        judged.map(|row| (row, bayes.posteriors(train.x.row(row)))).collect::<Vec<_>>()
    };
    for (row, posteriors) in context.threads.map(settings.folds, fold).into_iter().flatten() {
        let (class, predicted) = (
            classes[row],
            (0..frame).fold(
                0,
                |best, class| if posteriors[class] > posteriors[best] { class } else { best },
            ),
        );
        confusion[[class, predicted]] += 1;

        // Steps 2 to 4, with the entropy of eq. 11.
        if predicted != class && settings.compound {
            let entropy: f64 = posteriors
                .iter()
                .filter(|&&share| share > 0.0)
                .map(|share| -share * share.log2())
                .sum();
            labels[row] = if entropy > settings.entropy {
                (0..frame).collect()
            } else {
                vec![class.min(predicted), class.max(predicted)]
            };
        }
    }
    (labels, confusion)
}
