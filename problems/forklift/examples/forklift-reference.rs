//! The usual method: pad the yard, and flood it from outside for every forklift request.
//! O(requests × n × m).

use std::io::Read;

const EMPTY: u8 = b'.';

pub fn solution(storage: Vec<String>, requests: Vec<String>) -> i32 {
    let width = storage[0].len() + 2;
    let mut yard = vec![EMPTY; width * (storage.len() + 2)];
    for (r, row) in storage.iter().enumerate() {
        yard[(r + 1) * width + 1..][..row.len()].copy_from_slice(row.as_bytes());
    }
    let mut seen = vec![false; yard.len()];
    let mut stack: Vec<usize> = Vec::new();
    for request in &requests {
        let wanted = request.as_bytes()[0];
        if request.len() == 2 {
            yard.iter_mut()
                .filter(|cell| **cell == wanted)
                .for_each(|cell| *cell = EMPTY);
            continue;
        }
        seen.fill(false);
        seen[0] = true;
        stack.push(0);
        while let Some(cell) = stack.pop() {
            // A step off either side lands on padding, which is outside too.
            for next in [
                cell.wrapping_sub(width),
                cell.wrapping_sub(1),
                cell + 1,
                cell + width,
            ] {
                if next < yard.len() && !seen[next] {
                    seen[next] = true;
                    if yard[next] == EMPTY {
                        stack.push(next);
                    } else if yard[next] == wanted {
                        yard[next] = EMPTY;
                    }
                }
            }
        }
    }
    yard.iter().filter(|&&cell| cell != EMPTY).count() as i32
}

fn main() {
    let mut text = String::new();
    std::io::stdin()
        .read_to_string(&mut text)
        .expect("text on stdin");
    let words = |array: &str| {
        array
            .split('"')
            .skip(1)
            .step_by(2)
            .map(String::from)
            .collect()
    };
    let (storage, requests) = text.split_once(']').expect("two arrays");
    println!("{}", solution(words(storage), words(requests)));
}
