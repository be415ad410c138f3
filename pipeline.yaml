# yaml-language-server: $schema=pipeline.schema.json
# The studies that reproduce the papers. docs/pipeline.md explains every key.
seed: 1
include: [data/datasets.yaml]

papers:
  three-stage:
    title: "Three stages: k-means bounds, a genetic search and BFGS"
    exhibits:
      Table 1:
      Table 2:
      Table 3: The method's settings, which are its defaults here.
      Table 4:
      Table 5:
      Table 6:
      Table 7:
      Table 8:
      Table 9:
      Table 10:
      Table 11:
      Table 12:
      Table 13:
      Table 14:
      Figure 1:
      Figure 2: A diagram.
      Figure 3: A diagram.
      Figure 4: A diagram.
      Figure 5: A diagram.
      Figure 6:
      Figure 7:
      Figure 8:
      Figure 9:
      Figure 10:
      Figure 11:
      Figure 12:
      Figure 13:
      Figure 14:
      Figure 15:
  ssf:
    title: Singularity stairs following
    exhibits:
      Table 1: The list of methods, each a column here.
      Table 2:
      Table 3:
      Figure 1:
      Figure 2:
      Figure 3:
      Figure 4:
      Figure 5:
      Figure 6:
      Figure 7:
      Figure 8:
      Figure 9:
      Figure 10:
      Figure 11:
  abc:
    title: The artificial bee colony
    exhibits:
      Table 1:
      Table 2: The settings of rbf-ga, which are its defaults here.
      Table 3: The settings of abc, which are its defaults here.
      Table 4:
      Table 5:
      Table 6:
      Table 7:
      Figure 1: A diagram.
      Figure 2: A diagram.
      Figure 3: A diagram.
      Figure 4: A picture of the apparatus.
      Figure 5: Pictures of the terrains.
      Figure 6:
      Figure 7:
  erbfn:
    title: The evidential RBF network
    exhibits:
      Table 1:
      Table 2:
      Table 3:
      Figure 1: A diagram.
      Figure 2: A diagram.
      Figure 3: A diagram.
      Figure 4: A diagram.
      Figure 5: A diagram.
      worked example:

studies:
  three-stage:
    title: The three-stage method against k-means training
    paper: three-stage
    reading: BFGS may leave the bounds of the first stage, except in the column proposed-bounded.
    about:
      - >-
        The paper's headline experiment, by its conventions: raw inputs, no bias, and one output regressed on the
        class's numeric code. The splits are our own stratified ten folds, since for 21 of the sets the author's are
        overlapping holdouts.
      - >-
        The paper says that its third stage keeps to the bounds of the first. Kept there (proposed-bounded), the
        network cannot reach the published figures: no weight may pass 10, and no width twice a cluster's spread, so
        it cannot cover a target in the tens. Set free (proposed), it comes close to the published column. Both
        stand beside that one column. Predicted numbers are kept within the range of the training targets, as a
        freely refined network can explode between training rows.
      - >-
        The paper's recall for RBF-KMEANS is higher than ours, probably because it swaps precision and recall and
        leaves out classes that are never predicted. On popfailures the method always names the commoner class,
        which makes the macro recall 0.5; the paper prints 0.501 as its precision and 0.93, about that class's
        share, as its recall.
      - >-
        Tables 1 and 2 misdescribe three sets. The first author's own files, like ours, have 1,000 rows of circular, four
        classes of student and 40 rows of bl.
    datasets: &all-sets [three-stage-classification, three-stage-regression]
    prepare: &as-published {inputs: raw, classes: code}
    splits: &ten-folds {folds: 10}
    methods:
      rbf-kmeans: {method: rbf-kmeans}
      proposed: &proposed {method: three-stage, refine: free}
      proposed-bounded: &bounded {method: three-stage, refine: bounded, published_as: proposed}
    compare: {control: proposed}
    metrics: [error, precision, recall, mse]
    exhibits: [gaussian, datasets, beside, table, tests, boxes, agreement]
    published:
      - data/published/three-stage-table1.csv
      - data/published/three-stage-table2.csv
      - data/published/three-stage-table4.csv
      - data/published/three-stage-table6.csv
      - data/published/three-stage-table7.csv
    counterparts:
      gaussian: Figure 1
      three-stage-classification-datasets: Table 1
      three-stage-regression-datasets: Table 2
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

  three-stage-baselines:
    title: The three-stage method against seven others
    paper: three-stage
    reading: BFGS may leave the bounds, except in proposed-bounded, and the baselines have our own settings.
    about:
      - >-
        The paper's main comparison, by its conventions. It gives no settings for its baselines, so ours are listed
        at the end. Our perceptrons do much better than their published columns, and the method's lead over them is
        then too small to be significant. The likely cause is the paper's own baselines: several of its BFGS and
        ADAM errors are worse than those of a constant prediction.
      - >-
        The printed tests are checked against the paper's own tables. Its effect size is V/S − 1, which is −0.5 when
        there is no effect, where the rank-biserial correlation is 2V/S − 1. Most of its other differences are slips
        of a power of ten.
      - >-
        The column auto is this project's default method, and no part of the paper. Here it too regresses on the class's
        code; three-stage-standardised has it as users get it.
    datasets: *all-sets
    prepare: *as-published
    splits: *ten-folds
    methods: &ten-methods
      bfgs: &bfgs {method: mlp, units: 10, optimiser: bfgs, iterations: 2000}
      adam: &adam {method: mlp, units: 10, optimiser: adam, iterations: 2000, rate: 0.05}
      neat: {method: neat, population: 150, generations: 100}
      dnn: &dnn {method: mlp, units: 32, layers: 2, activation: tanh, optimiser: adagrad, batch: 32, iterations: 200, rate: 0.05}
      bayes: &bayes {method: mlp, units: 10, optimiser: bayes, evaluations: 200}
      rbf-kmeans: {method: rbf-kmeans}
      genrbf: {method: genrbf, units: 10, population: 100, generations: 100}
      proposed: *proposed
      proposed-bounded: *bounded
      auto: &auto {method: auto}
    compare: &against-seven
      control: proposed
      against: [bfgs, adam, neat, dnn, bayes, rbf-kmeans, genrbf]
    exhibits: [beside, table, tests, audit, boxes, ranks, matrix, agreement]
    published:
      - data/published/three-stage-table4.csv
      - data/published/three-stage-table5.csv
      - data/published/three-stage-table7.csv
      - data/published/three-stage-table8.csv
    counterparts:
      three-stage-classification-error-beside: Table 4
      three-stage-classification-error-tests: Table 5
      three-stage-classification-error-audit: Table 5
      three-stage-classification-error-boxes: Figure 6
      three-stage-regression-mse-beside: Table 7
      three-stage-regression-mse-tests: Table 8
      three-stage-regression-mse-audit: Table 8
      three-stage-regression-mse-boxes: Figure 7
    claims:
      - says: Best of eight on classification (free)
        on: three-stage-classification
        better: proposed
        than: &seven [bfgs, adam, neat, dnn, bayes, rbf-kmeans, genrbf]
        p: 0.001
      - says: Best of eight on regression (free)
        on: three-stage-regression
        better: proposed
        than: *seven
        p: 0.01
      - says: Best of eight on classification (bounded)
        on: three-stage-classification
        better: proposed-bounded
        than: *seven
        p: 0.001
      - says: Best of eight on regression (bounded)
        on: three-stage-regression
        better: proposed-bounded
        than: *seven
        p: 0.01
      - {says: The published averages of BFGS are reproduced, reproduces: bfgs}
      - {says: The published averages of ADAM are reproduced, reproduces: adam}
      - {says: The published averages of NEAT are reproduced, reproduces: neat}
      - {says: The published averages of DNN are reproduced, reproduces: dnn}
      - {says: The published averages of BAYES are reproduced, reproduces: bayes}
      - {says: The published averages of GENRBF are reproduced, reproduces: genrbf}

  three-stage-scale:
    title: The scale factor F
    paper: three-stage
    reading: &free-only BFGS may leave the bounds of the first stage.
    about:
      - >-
        How far the bounds reach. The third stage is free, so F only limits the genetic search, and BFGS makes up
        most of the difference; that is the likely reason why F matters less here than in the paper.
      - >-
        The regression average at F = 1 is set by stock. Its inputs lie far from the origin, so within bounds of
        that size the search seldom places any unit near the rows, and BFGS then has no slope to follow.
    datasets: *all-sets
    prepare: *as-published
    splits: *ten-folds
    methods:
      proposed: *proposed
    sweep: {scale: [1, 2, 4, 8]}
    compare: {pairs: adjacent}
    published: [data/published/three-stage-table9.csv, data/published/three-stage-table10.csv]
    counterparts:
      three-stage-classification-error-beside: Table 9
      three-stage-regression-mse-beside: Table 10
      three-stage-classification-error-boxes: Figure 8
      three-stage-regression-mse-boxes: Figure 9
    claims:
      - says: F matters for classification up to 4
        on: three-stage-classification
        all:
          - {better: {scale: 2}, than: {scale: 1}, p: 0.01}
          - {better: {scale: 4}, than: {scale: 2}, p: 0.01}
          - {alike: [{scale: 4}, {scale: 8}]}
      - says: F does not matter for regression
        on: three-stage-regression
        alike: &scales [{scale: 1}, {scale: 2}, {scale: 4}, {scale: 8}]
        pairs: adjacent
      - says: Each published average is reproduced
        reproduces: *scales

  three-stage-sigma:
    title: The rule for σ
    paper: three-stage
    reading: *free-only
    about:
      - >-
        Which spread bounds a unit's width. The paper calls own, mean and max σ1, σavg and σmax. The claim takes six
        unadjusted tests, so one of them falls under 0.05 by chance fairly often.
    datasets: *all-sets
    prepare: *as-published
    splits: *ten-folds
    methods:
      proposed: *proposed
    sweep: {sigma: [own, mean, max]}
    compare: {pairs: all}
    published: [data/published/three-stage-table11.csv, data/published/three-stage-table12.csv]
    counterparts:
      three-stage-classification-error-beside: Table 11
      three-stage-regression-mse-beside: Table 12
      three-stage-classification-error-boxes: Figure 10
      three-stage-regression-mse-boxes: Figure 11
    claims:
      - says: The σ rule does not matter
        alike: &rules [{sigma: own}, {sigma: mean}, {sigma: max}]
      - says: Each published average is reproduced
        reproduces: *rules

  three-stage-generations:
    title: The number of generations
    paper: three-stage
    reading: *free-only
    about:
      - >-
        Mutations shrink over the whole run, so a short search is not the start of a long one, and each is run
        apart. With a free third stage, the length of the search changes the test error little, which is the likely
        reason why the steps that the paper finds significant are not so here.
    datasets: *all-sets
    prepare: *as-published
    splits: *ten-folds
    methods:
      proposed: *proposed
    sweep: {generations: [50, 100, 200, 400]}
    compare: {pairs: adjacent}
    published: [data/published/three-stage-table13.csv, data/published/three-stage-table14.csv]
    counterparts:
      three-stage-classification-error-beside: Table 13
      three-stage-regression-mse-beside: Table 14
      three-stage-classification-error-boxes: Figure 12
      three-stage-regression-mse-boxes: Figure 13
    claims:
      - says: Generations stop paying at 100 for classification
        on: three-stage-classification
        all:
          - {better: {generations: 100}, than: {generations: 50}, p: 0.01}
          - {alike: [{generations: 100}, {generations: 200}, {generations: 400}], pairs: adjacent}
      - says: For regression, only the step from 100 to 200 generations pays
        on: three-stage-regression
        all:
          - {alike: [{generations: 50}, {generations: 100}]}
          - {better: {generations: 200}, than: {generations: 100}, p: 0.05}
          - {alike: [{generations: 200}, {generations: 400}]}
      - says: Each published average is reproduced
        reproduces: [{generations: 50}, {generations: 100}, {generations: 200}, {generations: 400}]

  three-stage-real-world:
    title: Forest fires and presence detection
    paper: three-stage
    reading: *free-only
    about:
      - >-
        Three methods on the duration of Greek forest fires, year by year, and on PIRvision, each beside the error
        of always naming the commonest class.
      - >-
        The files of 2016 and 2020 have rows with #N/A, which we leave out. The author's folds hold only zeros from
        the first such row on, which probably explains the low errors that the paper has for those years. The data
        of 2024 is not public.
      - >-
        PIRvision is published as two identical files, and the paper counts both. We read one, so that no row is on
        both sides of a split. Rows that are close in time still are, and its temperature is 0 exactly when the
        class is 3, so the errors are lower than they would be on a new recording.
    datasets: [fires, presence]
    prepare: *as-published
    splits: *ten-folds
    methods:
      bfgs: *bfgs
      rbf-kmeans: {method: rbf-kmeans}
      proposed: *proposed
    compare: {control: proposed}
    trivial: true
    exhibits: [bars, beside, tests]
    published: [data/published/three-stage-figure14.csv, data/published/three-stage-figure15.csv]
    counterparts:
      fires-error-bars: Figure 14
      presence-error-bars: Figure 15
    claims:
      - {says: Best of three on fires, on: fires, best: proposed, wins: 8}
      - {says: Best of three on PIRvision, on: presence, best: proposed, wins: 1}
      - {says: Each published average is reproduced, reproduces: [bfgs, rbf-kmeans, proposed]}

  three-stage-ablation:
    title: What each stage adds
    paper: three-stage
    about: >-
      The method without each of its stages in turn. Without k-means, the bounds come from the whole data's largest
      values and spread. Without the search, BFGS starts from the clusters' centres and spreads.
    datasets: *all-sets
    prepare: *as-published
    splits: *ten-folds
    methods:
      proposed: *proposed
      no-k-means: {method: three-stage, bounds: data}
      no-search: {method: three-stage, search: none}
      no-bfgs: {method: three-stage, refine: none}
    compare: {control: proposed}

  three-stage-optimisers:
    title: Other optimisers for the second and third stages
    paper: three-stage
    about: >-
      Differential evolution, a particle swarm and CMA-ES in place of the genetic algorithm, each with the same 90,500
      evaluations, and L-BFGS in place of BFGS. The l-bfgs column shares the genetic search, so their search curves
      coincide. CMA-ES keeps a diagonal covariance, since the networks have up to 1,560 parameters. A regression
      average is set by its few sets with large targets, so read the tests rather than the averages.
    datasets: *all-sets
    prepare: *as-published
    splits: *ten-folds
    methods:
      proposed: *proposed
      de: {method: three-stage, search: de}
      pso: {method: three-stage, search: pso}
      cma-es: {method: three-stage, search: cma-es}
      l-bfgs: {method: three-stage, refiner: l-bfgs}
    compare: {control: proposed}
    exhibits: [table, tests, boxes, convergence]

  three-stage-standardised:
    title: The main comparison with standardised inputs and one-hot classes
    paper: three-stage
    about: >-
      Raw inputs and coded classes handicap every method, and not equally. Here inputs and numeric targets are
      standardised on the training rows, and each class has its own output. The methods' settings are unchanged.
    datasets: *all-sets
    prepare: {inputs: standard, classes: one-hot}
    splits: *ten-folds
    methods: *ten-methods
    compare: *against-seven
    exhibits: [table, tests, boxes, ranks, matrix]
    claims:
      - {says: Still best of eight on classification, on: three-stage-classification, better: proposed, than: *seven, p: 0.001}
      - {says: Still best of eight on regression, on: three-stage-regression, better: proposed, than: *seven, p: 0.01}

  ssf-schwefel:
    title: Singularity stairs following on the Schwefel function
    paper: ssf
    reading: The inputs run from −500 to 500, not from −50 to 50, and a search has up to 1,000 iterations.
    about:
      - >-
        Each method at every size, on 2,000 noisy training points and 2,000 clean test points. Inputs are divided by
        their largest magnitude, and the MSE is that of the standardised target. The paper gives no stopping rule; every
        search here has up to 1,000 iterations. Times are from one run of each method alone on the machine, and
        times.csv names the processor.
      - >-
        The paper says that the inputs run from −50 to 50. There the function has few peaks, and every method does far
        better than Table 2 (schwefel-50). Its usual range, −500 to 500, gives the published errors of newrb and BFGS,
        so that is the reproduction (schwefel).
      - >-
        As the paper describes it, SSF does not reach its published errors here. Its best small networks hold units that
        grow ever wider and heavier, which are planes and parabolas in disguise. Their twins are no different, so later
        sizes gain little, and which series stalls is a matter of chance; that is also the likely reason where the two
        Hessians differ. The columns marked decay are this project's defaults, which add 0.001 times the squared weights
        to the error and, for SSF, try new units at random rows when a size stalls. SSF then passes the published
        figures, while BFGS gains nothing.
    datasets: [schwefel, schwefel-50]
    prepare: &equation-14 {inputs: max-abs, limit: false}
    splits: {first: 2000}
    methods: &growing
      newrb: &newrb {method: newrb, width: &sigma 0.7071067811865476, most_units: 500, step: 10}
      sd: &sd {method: rbf-descent, width: *sigma, units: auto}
      bfgs: {method: rbf-bfgs, width: *sigma, units: auto, decay: 0}
      rbf-ssf: {method: ssf, width: *sigma, hessian: full, decay: 0, rescue: false}
      rbf-ssf-ph: {method: ssf, width: *sigma, hessian: partial, decay: 0, rescue: false}
      bfgs-decay: &bfgs-decay {method: rbf-bfgs, width: *sigma, units: auto}
      rbf-ssf-ph-decay: &ssf-decay {method: ssf, width: *sigma, published_as: rbf-ssf-ph}
      auto-50: {method: auto, units: 50}
    timed: true
    metrics: [scaled-mse]
    exhibits: &series [surface, best, train-by-size, test-by-size, total-time, hessian-time, other-time]
    published: data/published/ssf-table2.csv
    counterparts:
      schwefel-surface: Figure 1
      schwefel-50-surface: Figure 1
      schwefel-scaled-mse-best: Table 2
      schwefel-scaled-mse-train-by-size: Figure 2
      schwefel-scaled-mse-test-by-size: Figure 3
      schwefel-total-time: Figure 4
      schwefel-hessian-time: Figure 5
      schwefel-other-time: Figure 6
    claims:
      - &never-rises
        says: SSF's training error falls with J
        of: train
        each: true
        metrics: scaled-mse
        never_rises: [rbf-ssf, rbf-ssf-ph, rbf-ssf-ph-decay]
      - &finds-better
        says: SSF finds better networks
        each: true
        metrics: scaled-mse
        of: [best-train, best-test]
        no_worse: [rbf-ssf, rbf-ssf-ph]
        than: [newrb, sd, bfgs]
      - &finds-better-with-decay
        says: With weight decay, SSF finds better networks
        each: true
        metrics: scaled-mse
        of: [best-train, best-test]
        no_worse: rbf-ssf-ph-decay
        than: [newrb, sd, bfgs, bfgs-decay]
      - &keeps-quality
        says: The partial Hessian keeps the quality
        each: true
        metrics: scaled-mse
        of: best-test
        no_worse: rbf-ssf-ph
        than: rbf-ssf
        factor: 1.15
      - &saves-time
        says: The partial Hessian saves time
        each: true
        of: time
        all:
          - {no_worse: rbf-ssf-ph, than: rbf-ssf}
          - {no_worse: rbf-ssf-ph, than: bfgs, factor: 1.25}
      - says: Each published least error is reproduced
        on: schwefel
        metrics: scaled-mse
        of: [best-train, best-test]
        reproduces: [newrb, sd, bfgs, rbf-ssf, rbf-ssf-ph]
      - says: With weight decay, the published least errors of RBF-SSF(pH) are reproduced
        on: schwefel
        metrics: scaled-mse
        of: [best-train, best-test]
        reproduces: rbf-ssf-ph-decay

  ssf-parkinsons:
    title: Singularity stairs following on Parkinsons telemonitoring
    paper: ssf
    reading: A search has up to 1,000 iterations.
    about:
      - >-
        Each method at every size, predicting motor UPDRS from age, sex and sixteen voice measures, on one random split
        of 90% to 10%. The settings are those of the Schwefel study, where the columns marked decay are explained. The
        test part has 588 rows, so small differences in test error mean little.
      - >-
        A random split puts each subject on both sides. The study ssf-by-subject shows what is left without that.
    datasets: [parkinsons-telemonitoring]
    prepare: *equation-14
    splits: {train: 0.9}
    methods: *growing
    timed: true
    metrics: [scaled-mse]
    exhibits: *series
    published: data/published/ssf-table3.csv
    counterparts:
      parkinsons-telemonitoring-scaled-mse-best: Table 3
      parkinsons-telemonitoring-scaled-mse-train-by-size: Figure 7
      parkinsons-telemonitoring-scaled-mse-test-by-size: Figure 8
      parkinsons-telemonitoring-total-time: Figure 9
      parkinsons-telemonitoring-hessian-time: Figure 10
      parkinsons-telemonitoring-other-time: Figure 11
    claims:
      - *never-rises
      - *finds-better
      - *finds-better-with-decay
      - *keeps-quality
      - *saves-time
      - says: Each published least error is reproduced
        metrics: scaled-mse
        on: parkinsons-telemonitoring
        of: [best-train, best-test]
        reproduces: [newrb, sd, bfgs, rbf-ssf, rbf-ssf-ph]

  ssf-by-subject:
    title: Parkinsons telemonitoring with whole subjects held out
    paper: ssf
    about:
      - >-
        The paper's random split puts recordings of each of the 42 subjects on both sides, and age and sex nearly
        identify a subject. Here five folds hold out whole subjects, and so does the validation that chooses each size.
        No method then beats the training mean: the published errors measure how well a network recognises a known
        subject, not how well it reads a new voice.
    datasets: [parkinsons-by-subject]
    prepare: {inputs: max-abs}
    splits: {folds: 5}
    methods: {newrb: *newrb, sd: *sd, bfgs-decay: *bfgs-decay, rbf-ssf-ph-decay: *ssf-decay, auto: *auto}
    metrics: [scaled-mse]
    trivial: true
    exhibits: [table]

  abc:
    title: The bee colony against three other trainers
    paper: abc
    reading: Glass is window glass against the rest, and the widths and bounds that the paper leaves open are our own.
    about:
      - >-
        Gradient descent, the Kalman filter, a genetic algorithm and the bee colony, on networks of one to eight
        Gaussian units with a bias, and inputs scaled from −1 to 1. Glass is read as window glass against the rest.
      - >-
        The paper's terrain recordings are not public. BorealTC's asphalt, flooring, sandy loam and snow stand in for
        them, with the first five magnitudes of the acceleration's norm in 80 windows of each. Those cover only 0 to 4
        Hz, and with other ground and another vehicle they fall far short of Table 7. The study abc-terrain has better
        features.
      - >-
        Our gradient descent and Kalman filter do better than their published columns, above all with few units. The
        likely cause is that the paper does not give their widths or their scaling; ours is the rows' root mean square
        distance from their mean. That is also why two units of the colony seldom match eight of theirs here.
    datasets: [abc-sets]
    prepare: &minus-one-to-one {inputs: min-max}
    splits: &thirty-holdouts {train: 0.6, repeats: 30, stratified: false}
    methods:
      gd: {method: rbf-descent, step: fixed, rate: 0.01, tolerance: 0.001, iterations: 4000, restarts: 1}
      kf: {method: kalman, step: full}
      ga: {method: rbf-ga}
      abc: {method: abc}
      auto: *auto
    sweep: &one-to-eight {units: [1, 2, 3, 4, 5, 6, 7, 8]}
    metrics: [accuracy]
    exhibits: [datasets, spread, sweep]
    published:
      - data/published/abc-table1.csv
      - data/published/abc-table4.csv
      - data/published/abc-table5.csv
      - data/published/abc-table6.csv
      - data/published/abc-table7.csv
    counterparts:
      abc-sets-datasets: Table 1
      iris-accuracy-spread: Table 4
      wine-accuracy-spread: Table 5
      glass-accuracy-spread: Table 6
      terrain-accuracy-spread: Table 7
    claims:
      - {says: ABC is the most accurate, metrics: accuracy, better: abc, than: [ga, kf, gd]}
      - {says: ABC is the steadiest, metrics: accuracy, of: sd, better: abc, than: [ga, kf, gd]}
      - says: Two ABC units match eight of GD or KF
        each: true
        metrics: accuracy
        no_worse: {method: abc, units: 2}
        than: [{method: gd, units: 8}, {method: kf, units: 8}]
      - {says: Terrain is classified at about 80%, on: terrain, metrics: accuracy, reaches: 77, by: abc}
      - says: ABC's published accuracy at eight units is reproduced
        each: true
        metrics: accuracy
        reproduces: {method: abc, units: 8}
      - {says: Each published average is reproduced, each: true, metrics: accuracy, reproduces: [gd, kf, ga, abc]}

  abc-prediction:
    title: The terrain classifier's inputs, and its time to predict
    paper: abc
    about:
      - >-
        The paper's five inputs, and the time that a trained network takes per row when it answers all 320 rows at once,
        on one thread. Most of that time is scaling the inputs and picking the class, so it rises along a line but is
        far from proportional. The rise is a few nanoseconds, and on a busy machine noise can change the verdict.
    datasets: [terrain]
    prepare: *minus-one-to-one
    splits: {train: 0.6, repeats: 5, stratified: false}
    methods:
      abc: {method: abc}
    sweep: *one-to-eight
    timed: true
    metrics: [accuracy]
    exhibits: [inputs, latency]
    counterparts: {terrain-inputs: Figure 6, terrain-latency: Figure 7}
    claims:
      - {says: Prediction time grows in proportion to units, on: terrain, of: latency, linear: abc}

  abc-terrain:
    title: Terrain with whole recordings held out, and with better features
    paper: abc
    about:
      - >-
        Five ways to use the same 320 windows, with networks of eight units. terrain has the paper's five bins and its
        random split. Neighbouring windows resemble each other, so the sets marked by-recording hold out whole
        recordings instead, which is what a robot meets on a new run. Bands are the energies in five equal ranges from 1
        to 50 Hz: of the vertical acceleration alone, or of all six channels, which is the default of `rbfnet features
        imu`.
      - >-
        The random split flatters every method. The bands of all channels gain far more than any choice of trainer.
        kf-damped, which halves a step until it helps, is the default of kalman.
    datasets: [terrain-features]
    prepare: *minus-one-to-one
    splits: *thirty-holdouts
    methods:
      gd: {method: rbf-descent, units: 8, step: fixed, rate: 0.01, tolerance: 0.001, iterations: 4000, restarts: 1}
      kf: {method: kalman, step: full}
      ga: {method: rbf-ga}
      abc: {method: abc}
      kf-damped: {method: kalman}
      auto: *auto
    metrics: [accuracy]
    trivial: true
    exhibits: [table, bars]

  erbfn-iris:
    title: The evidential network's worked example
    paper: erbfn
    about:
      - >-
        The paper's example trains on 25 rows of each class. Its confusion matrix has 21 errors, 13 of them involving
        Setosa, which naive Bayes never confuses with anything. So the network here has no output for a pair with
        Setosa, and its masses are far surer.
    datasets: [iris]
    splits: &ten-halves {train: 0.5, repeats: 10}
    methods:
      e-rbfn: &e-rbfn {method: evidential, width_scale: 1}
    metrics: [accuracy]
    exhibits: [confusion, masses, metrics]
    published: data/published/erbfn-table1.csv
    counterparts: {iris-confusion: Table 1, iris-masses: worked example}

  erbfn:
    title: The evidential network against four other ways to make masses
    paper: erbfn
    reading: The baselines, which the paper only cites, take their usual forms.
    about:
      - >-
        Ten stratified halves of each set, with standardised inputs. Images become the 2,048 values before ResNet-50's
        classifier. Precision, recall and F1 are unweighted means over the classes.
      - >-
        e-rbfn follows the paper, whose width shrinks as centres are added. On 2,048 inputs no row is then near any
        centre, and the network is no better than a guess. e-rbfn-auto is this project's default, which widens the units
        to the rows' typical distance from a centre. The study erbfn-settings shows what else holds the method back.
      - >-
        Some published figures look out of any classifier's reach. On CMC every published accuracy is above 62%, and on
        Vowel above 91%, where the best of a tuned SVM, a random forest and gradient boosting gets 55% and 86% (`make
        bench BENCH=evidence.reach`). Robot's figure can be reached, but not by this method: naive Bayes errs on about
        half of its training rows, and a pair no longer says which of its classes was true. The image sets are small
        samples here, which lowers every column.
      - >-
        Other signs point to faults in the table itself. Triplet and Discount keep the same likeliest class, so on one
        perceptron they always decide alike, yet their published columns differ. Macro F1 cannot exceed the mean of
        macro precision and recall, but does in 8 of the 45 published entries. The paper only cites TFN and IN, so ours
        follow their usual forms; IN's distance favours narrow intervals wherever a row lies, which can put it below
        chance.
    datasets: &nine-sets [erbfn-uci, erbfn-images]
    splits: *ten-halves
    methods:
      triplet: {method: triplet}
      discount: {method: discount}
      tfn: {method: fuzzy-number}
      in: {method: interval-number}
      e-rbfn: *e-rbfn
      e-rbfn-auto: {method: evidential, published_as: e-rbfn}
      auto: *auto
    compare: {control: e-rbfn, against: &four [triplet, discount, tfn, in]}
    metrics: [accuracy, precision, recall, f1]
    exhibits: [datasets, bars, metrics, split-tests]
    published: [data/published/erbfn-table2.csv, data/published/erbfn-table3.csv]
    counterparts:
      erbfn-uci-datasets: Table 2
      erbfn-images-datasets: Table 2
      wdbc-metrics: Table 3
      thyroid-metrics: Table 3
      cmc-metrics: Table 3
      robot-metrics: Table 3
      vowel-metrics: Table 3
      blood-cell-metrics: Table 3
      crop-diseases-metrics: Table 3
      cifar-10-metrics: Table 3
      fashion-mnist-metrics: Table 3
    claims:
      - says: E-RBFN beats the four baselines
        each: true
        metrics: accuracy
        better: e-rbfn
        than: *four
        over: splits
      - says: With wider units, it beats them
        on: erbfn-images
        each: true
        metrics: accuracy
        better: e-rbfn-auto
        than: *four
        over: splits
      - {says: E-RBFN's published accuracy is reproduced, each: true, metrics: accuracy, reproduces: e-rbfn}
      - {says: The baselines' published accuracies are reproduced, each: true, metrics: accuracy, reproduces: *four}

  erbfn-doubt:
    title: Does the mass on compound sets fall on the misclassified rows?
    paper: erbfn
    about:
      - >-
        The paper says that mass on compound sets expresses ambiguity, but never measures it. Here it is measured on the
        test rows. An AUC is the chance that a misclassified row has more compound mass, or a lower largest probability,
        than a rightly classified one; 0.5 is a guess. The bar of 0.7 is ours.
      - >-
        On the tables, the network's compound mass does fall on its errors, and mostly more so than the baselines'. But
        the largest probability, which any classifier has, tells them apart about as well.
    datasets: *nine-sets
    splits: *ten-halves
    methods:
      triplet: {method: triplet}
      discount: {method: discount}
      tfn: {method: fuzzy-number}
      in: {method: interval-number}
      e-rbfn: *e-rbfn
      e-rbfn-auto: {method: evidential}
    metrics: [doubt-right, doubt-wrong, doubt-auc, confidence-auc]
    exhibits: [metrics]
    claims:
      - {says: E-RBFN's compound mass tells its errors from its right answers, each: true, metrics: doubt-auc, reaches: 0.7, by: e-rbfn-auto}

  erbfn-settings:
    title: What holds the evidential network back
    paper: erbfn
    about:
      - >-
        The paper's network and our default, then the default with one change at a time: no compound classes, sixteen
        centres per set in place of two, and both. Compound classes cost accuracy on every set. What they offer is the
        mass on sets, not better decisions.
    datasets: *nine-sets
    splits: *ten-halves
    methods:
      e-rbfn: *e-rbfn
      e-rbfn-auto: {method: evidential}
      no-compound: {method: evidential, compound: false}
      more-units: {method: evidential, units: 16}
      both: {method: evidential, units: 16, compound: false}
    metrics: [accuracy]
    exhibits: [table]

profiles:
  quick:
    about: It takes a few splits of the bundled and the generated data sets, and small networks.
    offline: true
    studies: [three-stage, three-stage-baselines, ssf-schwefel, abc, erbfn]
    set:
      studies.three-stage-baselines.datasets: [bundled-classification, bundled-regression]
      studies.three-stage-baselines.splits.folds: 3
      studies.three-stage.datasets: [bundled-classification, bundled-regression]
      studies.three-stage.splits.folds: 3
      studies.ssf-schwefel.datasets: [schwefel]
      studies.ssf-schwefel.methods.sd.most_units: 10
      studies.ssf-schwefel.methods.bfgs.most_units: 10
      studies.ssf-schwefel.methods.rbf-ssf.most_units: 10
      studies.ssf-schwefel.methods.rbf-ssf-ph.most_units: 10
      studies.ssf-schwefel.methods.bfgs-decay.most_units: 10
      studies.ssf-schwefel.methods.rbf-ssf-ph-decay.most_units: 10
      studies.abc.datasets: [abc-uci, synthetic-vibrations]
      studies.abc.splits.repeats: 2
      studies.abc.sweep.units: [1, 2, 4, 8]
      studies.erbfn.datasets: [wdbc, thyroid, cmc, fashion-mnist-features]
      studies.erbfn.splits.repeats: 3
