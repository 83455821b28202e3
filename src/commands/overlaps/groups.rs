//! Gathers close pairs into groups. A skill is in one at most, so that every merge can be made.

use rustc_hash::{FxHashMap, FxHashSet};

use super::holders::Pair;

/// `pairs` has the closest first, and so has the result. A skill joins a group only if it is close
/// to more than half of it, so that a chain of neighbours does not become one group.
pub(super) fn of(pairs: &[Pair]) -> Vec<Vec<usize>> {
    let close: FxHashSet<Pair> = pairs.iter().copied().collect();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut group_of: FxHashMap<usize, usize> = FxHashMap::default();
    for &(one, other) in pairs {
        let (group, joiners) = match (group_of.get(&one), group_of.get(&other)) {
            (None, None) => {
                groups.push(Vec::new());
                (groups.len() - 1, vec![one, other])
            }
            (Some(&group), None) => (group, vec![other]),
            (None, Some(&group)) => (group, vec![one]),
            (Some(a), Some(b)) if a == b => continue,
            (Some(&a), Some(&b)) => (a.min(b), groups[a.max(b)].clone()),
        };
        let fits = |skill: &usize| {
            let is_close = |it: &&usize| close.contains(&(*skill.min(it), *skill.max(it)));
            let members = &groups[group];
            members.is_empty() || 2 * members.iter().filter(is_close).count() > members.len()
        };
        if joiners.iter().all(fits) {
            for skill in joiners {
                group_of.insert(skill, group).inspect(|left| groups[*left].clear());
                groups[group].push(skill);
            }
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}

#[cfg(test)]
mod tests {
    #[test]
    fn cliques_are_groups_and_chains_are_not() {
        assert_eq!(super::of(&[(0, 1), (2, 3), (0, 2), (0, 3), (1, 2), (1, 3)]), [[0, 1, 2, 3]]);
        assert_eq!(super::of(&[(0, 1), (1, 2), (2, 3)]), [[0, 1], [2, 3]]);
    }
}
