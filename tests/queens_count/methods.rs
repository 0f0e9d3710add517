//! Saved checkpoints depend on each method's tree and values. If one of these tests fails, keep
//! the old method as it was and give the new one another name.

use backtrack::Search;
use backtrack::queens::Error;
use backtrack::queens::count::Jobs;

use crate::some_job;

/// FNV-1a, by words, over every job's path and value.
fn fingerprint(jobs: Jobs) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut goals = jobs.solutions();
    while let Some(found) = goals.next_ref() {
        let path = found.path().iter().map(|&choice| choice as u64);
        for word in path.chain([u64::MAX, found.state().count()]) {
            hash = (hash ^ word).wrapping_mul(0x100_0000_01b3);
        }
    }
    hash
}

#[test]
fn halves_1_keeps_its_small_trees() {
    let fingerprints =
        [1, 8, 9, 12, 13, 14].map(|size| fingerprint(Jobs::with_method(size, "halves-1").unwrap()));
    assert_eq!(
        fingerprints,
        [
            0xf7ca_12f8_4b11_ae9d,
            0xffd6_ec9d_28ce_416a,
            0xa72f_e5a5_66d8_23c0,
            0xb238_e2d9_4273_7a3b,
            0xede8_3f70_a1e5_d389,
            0x0d2c_726a_a782_0e07
        ]
    );
}

#[test]
fn halves_1_keeps_a_job_of_each_large_tree() {
    let value = |size| some_job(Jobs::with_method(size, "halves-1").unwrap(), 7).count();
    let values: Vec<_> = (16..=32).map(value).collect();
    assert_eq!(
        values,
        [
            156, 3_744, 21_724, 4_632, 838_364, 3_120, 342_316, 12_331_712, 24_827_684, 12_292_952,
            160_720, 36_376, 12_000_036, 2_481_712, 373_116, 197_480, 3_431_348
        ]
    );
}

#[test]
fn a_method_is_found_by_its_name() {
    for size in 0..=Jobs::MAX_SIZE {
        let method = Jobs::new(size).unwrap().method();
        let jobs = Jobs::with_method(size, method).unwrap();
        assert_eq!((jobs.size(), jobs.method()), (size, method));
    }
    assert!(matches!(
        Jobs::with_method(33, "halves-1"),
        Err(Error::TooLargeToCount { .. })
    ));
}

#[test]
fn an_unknown_method_is_refused() {
    let error = Jobs::with_method(8, "halves-0\n").unwrap_err();
    assert_eq!(error.to_string(), r#"unknown counting method "halves-0\n""#);
}
