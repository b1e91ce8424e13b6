//! A solution to forklift that can make any one of several plausible mistakes.

const EMPTY: u8 = b'.';
/// A cell that has no container, and that no forklift can pass.
const BLOCKED: u8 = b' ';

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    ChainReaction,
    AnyHoleIsOutside,
    HolesNeverOpen,
    DiagonalGaps,
    FloodsOnlyDownAndRight,
    SkipsARepeatedRequest,
    StopsAt99Requests,
    ForgetsZ,
}

/// The containers in rows, with a ring of empty cells around them.
struct Yard {
    cells: Vec<u8>,
    width: isize,
    mistake: Option<Mistake>,
}

impl Mistake {
    pub const ALL: [Mistake; 8] = [
        Mistake::ChainReaction,
        Mistake::AnyHoleIsOutside,
        Mistake::HolesNeverOpen,
        Mistake::DiagonalGaps,
        Mistake::FloodsOnlyDownAndRight,
        Mistake::SkipsARepeatedRequest,
        Mistake::StopsAt99Requests,
        Mistake::ForgetsZ,
    ];

    /// Whether the mistake changes the answer to this input.
    pub fn shows_on(self, input: &str) -> bool {
        let (storage, requests) = input.split_once('\n').unwrap();
        let storage = strings(storage);
        let requests = strings(requests);
        let misread = self.misread(&requests);
        // Large yards are slow to simulate, and requests that were read right need no simulation.
        if misread.as_ref() == Some(&requests) {
            return false;
        }
        let wrong = Yard::new(&storage, Some(self)).serve(misread.as_ref().unwrap_or(&requests));
        wrong != Yard::new(&storage, None).serve(&requests)
    }

    /// The requests that are served, if the mistake is in reading them.
    fn misread<'a>(self, requests: &[&'a [u8]]) -> Option<Vec<&'a [u8]>> {
        let mut served = requests.to_vec();
        match self {
            Mistake::SkipsARepeatedRequest => served.dedup(),
            Mistake::StopsAt99Requests => served.truncate(99),
            Mistake::ForgetsZ => served.retain(|request| request[0] != b'Z'),
            _ => return None,
        }
        Some(served)
    }
}

impl Yard {
    fn new(storage: &[&[u8]], mistake: Option<Mistake>) -> Yard {
        let width = storage[0].len() + 2;
        let mut cells = vec![EMPTY; width];
        for row in storage {
            cells.push(EMPTY);
            cells.extend(*row);
            cells.push(EMPTY);
        }
        cells.extend(vec![EMPTY; width]);
        Yard {
            cells,
            width: width as isize,
            mistake,
        }
    }

    /// Returns how many containers are left.
    fn serve(mut self, requests: &[&[u8]]) -> usize {
        for request in requests {
            match request {
                [kind] => self.forklift(*kind),
                _ => self.crane(request[0]),
            }
        }
        let containers = self.cells.iter().filter(|cell| cell.is_ascii_uppercase());
        containers.count()
    }

    fn crane(&mut self, kind: u8) {
        let hole = match self.mistake {
            Some(Mistake::HolesNeverOpen) => BLOCKED,
            _ => EMPTY,
        };
        for cell in self.cells.iter_mut().filter(|cell| **cell == kind) {
            *cell = hole;
        }
    }

    fn forklift(&mut self, kind: u8) {
        let width = self.width;
        let steps = match self.mistake {
            Some(Mistake::DiagonalGaps) => vec![1, width, -1, -width, width + 1],
            Some(Mistake::FloodsOnlyDownAndRight) => vec![1, width],
            _ => vec![1, width, -1, -width],
        };
        let mut outside = vec![0];
        if self.mistake == Some(Mistake::AnyHoleIsOutside) {
            outside.extend((0..self.cells.len()).filter(|&at| self.cells[at] == EMPTY));
        }
        let mut seen = vec![false; self.cells.len()];
        while let Some(at) = outside.pop() {
            for &step in &steps {
                let next = at.wrapping_add_signed(step);
                if next >= seen.len() || seen[next] {
                    continue;
                }
                seen[next] = true;
                if self.cells[next] == EMPTY {
                    outside.push(next);
                } else if self.cells[next] == kind {
                    self.cells[next] = EMPTY;
                    if self.mistake == Some(Mistake::ChainReaction) {
                        outside.push(next);
                    }
                }
            }
        }
    }
}

/// The strings of a JSON list, which have no escapes here.
fn strings(list: &str) -> Vec<&[u8]> {
    let between_quotes = list.split('"').skip(1).step_by(2);
    between_quotes.map(str::as_bytes).collect()
}
