//! Whether a comment calls its line right or wrong.

const WRONG: [&str; 12] = [
    "wrong",
    "incorrect",
    "not correct",
    "not right",
    "failure",
    "失败",
    "失敗",
    "错误",
    "不正解",
    "不正确",
    "실패",
    "오답",
];
const CLAUSE_ENDS: [char; 8] = ['.', ',', ':', '!', '\n', '。', '，', '、'];

pub(super) fn says_right(text: &str) -> bool {
    let lower = text.trim_start().to_lowercase();
    let begins_wrong = WRONG.iter().any(|word| lower.starts_with(word));
    !begins_wrong && verdicts(text).any(|is_right| is_right)
}

/// Only the first clause counts, as later ones tend to speak of other moves.
pub(super) fn says_wrong(text: &str) -> bool {
    let lower = text.trim_start().to_lowercase();
    let first = lower.split(CLAUSE_ENDS).next().unwrap_or_default();
    WRONG.iter().any(|word| first.contains(word)) && !says_right(text)
}

/// For each clause with a word for "right", whether it says that of this line. Problem sites and
/// books each have a word of their own.
pub(super) fn verdicts(text: &str) -> impl Iterator<Item = bool> {
    const ANYWHERE: [&str; 5] = ["正解", "正确", "正確", "정해", "정답"];
    const ALONE: [&str; 6] = [
        "+",
        "right",
        "right answer",
        "solution",
        "solved",
        "success",
    ];
    // The `t` is what is left of "isn't".
    const HEDGES: [&str; 7] = ["not", "t", "never", "almost", "nearly", "partly", "find"];
    let clauses = text.split(CLAUSE_ENDS);
    clauses.enumerate().filter_map(|(index, clause)| {
        let lower = clause.to_lowercase();
        if index == 0 && ALONE.contains(&lower.trim()) {
            return Some(true);
        }
        if let Some((before, after)) = ANYWHERE.iter().find_map(|word| clause.split_once(word)) {
            let is_denied = before.ends_with(['不', '非']) || before.ends_with("不是");
            // "The answer is ...", or "it is not the answer".
            let goes_on = after.starts_with(['是', 'は', '은', '는'])
                || ["ではな", "ではあり", "じゃな", "아니", "아닙"]
                    .iter()
                    .any(|word| after.contains(word));
            return Some(!is_denied && !goes_on);
        }
        let has_tag = (clause.split(|c: char| !c.is_uppercase())).any(|word| word == "RIGHT");
        if has_tag {
            return Some(!clause.contains("NOT RIGHT"));
        }
        let words: Vec<_> = lower.split(|c: char| !c.is_alphabetic()).collect();
        let at = words.iter().position(|&word| word == "correct")?;
        let is_denied = words[..at].iter().any(|word| HEDGES.contains(word));
        // "The correct move is at A."
        let points_away =
            (words[at..].iter().take(3)).any(|it| ["is", "was", "would"].contains(it));
        Some(!is_denied && !points_away && !clause.trim_end().ends_with('?'))
    })
}
