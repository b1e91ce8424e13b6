//! How many islands of `#` a grid has. The reference is quadratic in the number of cells.

pub const DESCRIPTION: &str = "n:1..500 m:1..500\nrepeat n\n  /[.#]{m}/";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    JoinsCellsAtACorner,
    NeverFloodsUpwards,
    WrapsAroundTheEndOfARow,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let (mut is_land, width) = land(input);
    let mut steps = vec![(0, 1), (0, -1), (1, 0), (-1, 0)];
    match mistake {
        Some(Mistake::JoinsCellsAtACorner) => steps.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)]),
        Some(Mistake::NeverFloodsUpwards) => steps.truncate(3),
        _ => {}
    }
    let wraps = mistake == Some(Mistake::WrapsAroundTheEndOfARow);
    let mut islands = 0;
    for start in 0..is_land.len() {
        if !is_land[start] {
            continue;
        }
        islands += 1;
        let mut stack = vec![start as isize];
        while let Some(cell) = stack.pop() {
            for (down, right) in &steps {
                let next = cell + down * width + right;
                let is_inside = wraps || (0..width).contains(&(cell % width + right));
                if is_inside && is_land.get(next as usize) == Some(&true) {
                    is_land[next as usize] = false;
                    stack.push(next);
                }
            }
        }
    }
    islands.to_string()
}

/// Starts each cell as an island, and for each two neighbours renames all cells of one.
pub fn reference(input: &str) -> String {
    let (is_land, width) = land(input);
    let width = width as usize;
    let mut names: Vec<usize> = (0..is_land.len()).collect();
    for cell in 0..is_land.len() {
        for next in [cell + 1, cell + width] {
            let are_neighbours = next == cell + width || next % width > 0;
            if are_neighbours && is_land[cell] && is_land.get(next) == Some(&true) {
                let old = names[next];
                let new = names[cell];
                for name in names.iter_mut().filter(|name| **name == old) {
                    *name = new;
                }
            }
        }
    }
    let islands = (0..is_land.len()).filter(|&cell| is_land[cell] && names[cell] == cell);
    islands.count().to_string()
}

/// The cells row by row, and the length of a row.
fn land(input: &str) -> (Vec<bool>, isize) {
    let rows: Vec<&str> = input.lines().skip(1).collect();
    let is_land = rows.concat().chars().map(|cell| cell == '#').collect();
    (is_land, rows[0].len() as isize)
}
