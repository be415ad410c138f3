//! A critical-difference diagram.
//!
//! A bar has a dot on each of its members' stems. Pairwise tests need not follow the order of the
//! ranks, so a bar can pass a method that is not among its members.

use super::canvas::{Canvas, HPos, INK, LINE, MARGIN, WIDTH, colour, widest};

const BAR_SPACING: f64 = 26.0;

pub(super) fn draw(methods: &[(String, f64)], alike: &[Vec<usize>]) -> String {
    let labels: Vec<String> =
        methods.iter().map(|(name, rank)| format!("{name} ({rank:.2})")).collect();
    let mut order: Vec<usize> = (0..methods.len()).collect();
    order.sort_by(|&a, &b| methods[a].1.total_cmp(&methods[b].1));
    let (better, worse) = order.split_at(order.len().div_ceil(2));
    let room = |side: &[usize]| MARGIN + LINE + widest(side.iter().map(|&at| &labels[at]));
    let (left, span) = (
        room(better),
        (WIDTH - room(better) - room(worse)).max(600.0).max(BAR_SPACING * methods.len() as f64),
    );
    let x = |rank: f64| left + span * (rank - 1.0) / (methods.len() - 1) as f64;

    // Below the axis, stems fan out so that methods of nearly equal rank keep their own dots.
    let mut stems: Vec<f64> = methods.iter().map(|method| x(method.1)).collect();
    order
        .windows(2)
        .for_each(|pair| stems[pair[1]] = stems[pair[1]].max(stems[pair[0]] + BAR_SPACING));
    let mut most = left + span;
    for &at in order.iter().rev() {
        stems[at] = stems[at].min(most);
        most = stems[at] - BAR_SPACING;
    }

    let axis = MARGIN + 2.6 * LINE;
    let label_y =
        |row: usize| axis + BAR_SPACING * (alike.len() + 3) as f64 + 1.2 * LINE * row as f64;
    Canvas::sheet((left + span + room(worse), label_y(better.len())), |canvas| {
        canvas.text(
            "Mean rank (1 is best)",
            (left + span / 2.0, MARGIN + LINE / 2.0),
            HPos::Center,
        );
        canvas.line([(left, axis), (left + span, axis)], INK, 3);
        for rank in (1..=methods.len()).step_by(1 + methods.len() / 14) {
            canvas.line([(x(rank as f64), axis - 12.0), (x(rank as f64), axis)], INK, 2);
            canvas.text(&rank.to_string(), (x(rank as f64), axis - 0.9 * LINE), HPos::Center);
        }
        let label = |row, at: usize, end: f64, gap: f64, anchor| {
            canvas.line(
                [
                    (x(methods[at].1), axis),
                    (stems[at], axis + BAR_SPACING),
                    (stems[at], label_y(row)),
                    (end + gap, label_y(row)),
                ],
                INK,
                2,
            );
            canvas.text(&labels[at], (end + 1.5 * gap, label_y(row)), anchor);
        };
        better.iter().enumerate().for_each(|(row, &at)| label(row, at, left, -20.0, HPos::Right));
        worse
            .iter()
            .rev()
            .enumerate()
            .for_each(|(row, &at)| label(row, at, left + span, 20.0, HPos::Left));
        for (row, members) in (2..).map(f64::from).zip(alike) {
            let dots = members.iter().map(|&at| (stems[at], axis + BAR_SPACING * row));
            canvas.line(dots.clone(), colour(0), 7);
            dots.for_each(|dot| canvas.marker(dot, 0, 9.0, colour(0)));
        }
    })
}
