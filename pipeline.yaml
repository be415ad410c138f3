# The studies that reproduce the papers. docs/pipeline.md explains every key.
seed: 1
include: [data/datasets.yaml]

studies:
  three-stage:
    title: The three-stage method against k-means training
    about:
      - >-
        The paper's headline experiment, by its conventions: raw inputs, no bias, and one output regressed on the
        class's numeric code. The splits are our own stratified ten folds, since for 21 of the sets the author's are
        overlapping holdouts.
      - >-
        The paper says that its third stage keeps to the bounds of the first. Kept there (proposed-bounded), BFGS
        adds little to the genetic search, because the bounds stop it at once: a centre may not pass twice its
        cluster's, nor a weight 10. Set free (proposed), it comes far closer to the published column. Both stand
        beside that one column. Predicted numbers are kept within the range of the training targets, as a freely
        refined network can explode between training rows.
    datasets: &all-sets [three-stage-classification, three-stage-regression]
    prepare: &as-published {inputs: raw, classes: code}
    splits: &ten-folds {folds: 10}
    methods:
      rbf-kmeans: {method: rbf-kmeans}
      proposed: {method: three-stage, refine: free}
      proposed-bounded: {method: three-stage, refine: bounded, published_as: proposed}
    compare: {control: proposed}
    metrics: [error, precision, recall, mse]
    exhibits: [gaussian, beside, table, tests, boxes, agreement]
    published:
      - data/published/three-stage-table4.csv
      - data/published/three-stage-table6.csv
      - data/published/three-stage-table7.csv
    counterparts:
      gaussian: Figure 1
      three-stage-classification-precision-beside: Table 6
      three-stage-classification-recall-beside: Table 6
    claims:
      - says: Better precision and recall than RBF-KMEANS (free)
        on: three-stage-classification
        metrics: [precision, recall]
        better: proposed
        than: rbf-kmeans
        p: 0.05
      - says: Better precision and recall than RBF-KMEANS (bounded)
        on: three-stage-classification
        metrics: [precision, recall]
        better: proposed-bounded
        than: rbf-kmeans
        p: 0.05
      - {says: The published averages of RBF-KMEANS are reproduced, reproduces: rbf-kmeans}
      - {says: The published averages of the method are reproduced (free), reproduces: proposed}
      - {says: The published averages of the method are reproduced (bounded), reproduces: proposed-bounded}
      - says: The published average precision and recall of RBF-KMEANS are reproduced
        on: three-stage-classification
        metrics: [precision, recall]
        reproduces: rbf-kmeans
      - says: The published average precision and recall of the method are reproduced (free)
        on: three-stage-classification
        metrics: [precision, recall]
        reproduces: proposed

profiles:
  quick:
    about: It takes three folds of the bundled data sets.
    offline: true
    studies: [three-stage]
    set:
      studies.three-stage.datasets: [bundled-classification, bundled-regression]
      studies.three-stage.splits.folds: 3
