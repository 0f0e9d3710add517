//! From bytes to text, when `CA` may be missing or wrong.

use std::borrow::Cow;
use std::mem;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE,
    UTF_16LE, WINDOWS_1252,
};

use super::parse::{self, Extent};
use super::{Game, ParseError};

/// The detector is slow, and has made up its mind long before this.
const SAMPLE_BYTES: usize = 16 << 10;
/// The most that the detector reads of one file. Later games are taken to be like the last it read.
const DETECTED_BYTES: usize = 16 * SAMPLE_BYTES;

/// Encodings in which the second byte of a character can look like `\` or `]`.
const OVERLAPPING: [&Encoding; 4] = [SHIFT_JIS, GBK, GB18030, BIG5];

pub(super) fn read(bytes: &[u8], extent: Extent) -> Result<Vec<Game>, ParseError> {
    if bytes.len() > Game::MAX_BYTES {
        return Err(ParseError::TooLarge);
    }
    if let Some(text) = decode_wide(bytes) {
        return parse::games(&text, extent);
    }
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let mut guesser = Guesser::new();
    let parts: Vec<_> = parts(bytes)
        .into_iter()
        .map(|part| (stated(part).unwrap_or_else(|| guesser.guess(part)), part))
        .collect();
    let text: String = parts
        .iter()
        .map(|&(encoding, part)| decode(encoding, part).0)
        .collect();
    let mut best = parse::games(&text, extent);
    drop(text);
    let likeliest = parts[0].0;

    let is_ambiguous = |pair: &[u8]| !pair[0].is_ascii() && matches!(pair[1], b'\\' | b']');
    // Another reading could have few enough nodes only by running them together.
    let is_too_large = matches!(best, Err(ParseError::TooManyNodes { .. }));
    if likeliest == UTF_8 || is_too_large || !bytes.windows(2).any(is_ambiguous) {
        return best;
    }
    // Here the encoding decides where values end. A wrong one either breaks the syntax or runs two
    // values together, so the reading with the most values is right. Ties go to the earliest.
    let values = |games: &[Game]| games.iter().map(|game| game.fields.len()).sum::<usize>();
    let most_values = bytes.iter().filter(|&&byte| byte == b'[').count();
    let mut consider = |encoding, bytes: &[u8]| {
        let to_beat = best.as_deref().ok().map(values);
        if to_beat != Some(most_values)
            && let (text, false) = decode(encoding, bytes)
            && let Ok(games) = parse::games(&text, extent)
            && Some(values(&games)) > to_beat
        {
            best = Ok(games);
        }
    };
    if OVERLAPPING.contains(&likeliest) {
        consider(likeliest, &mend(likeliest, bytes));
    }
    let guess = Guesser::new().guess(bytes);
    let encodings = [likeliest, guess, SHIFT_JIS, GBK, BIG5, WINDOWS_1252];
    for (index, &encoding) in encodings.iter().enumerate().skip(1) {
        if !encodings[..index].contains(&encoding) {
            consider(encoding, bytes);
        }
    }
    best
}

/// The text, and whether some bytes were not valid.
fn decode<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> (Cow<'a, str>, bool) {
    if encoding == UTF_8 {
        // `encoding_rs` starts its validator afresh at each broken character, which is slow.
        let text = String::from_utf8_lossy(bytes);
        let is_broken = matches!(text, Cow::Owned(_));
        return (text, is_broken);
    }
    encoding.decode_without_bom_handling(bytes)
}

/// UTF-16 and UTF-32, known by a byte order mark or by the zeros beside ASCII letters.
fn decode_wide(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let utf_32 = |bytes: &[u8], number: fn([u8; 4]) -> u32| {
        let numbers = bytes.as_chunks().0.iter().map(|&chunk| number(chunk));
        let chars = numbers.map(|n| char::from_u32(n).unwrap_or(char::REPLACEMENT_CHARACTER));
        chars.collect()
    };
    let zeros = |parity| {
        bytes
            .iter()
            .skip(parity)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    // Zeros that pad a file are at odd and even places alike.
    let leans = |parity| zeros(parity) > 2 * zeros(1 - parity) + 2;
    Some(match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf_32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf_32(rest, u32::from_be_bytes),
        [1..=255, 0, 0, 0, 1..=255, 0, 0, 0, ..] => utf_32(bytes, u32::from_le_bytes),
        [0, 0, 0, 1..=255, 0, 0, 0, 1..=255, ..] => utf_32(bytes, u32::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => decode(UTF_16LE, rest).0,
        [0xfe, 0xff, rest @ ..] => decode(UTF_16BE, rest).0,
        _ if leans(1) => decode(UTF_16LE, bytes).0,
        _ if leans(0) => decode(UTF_16BE, bytes).0,
        _ => return None,
    })
}

/// The encoding, where the bytes or a believable `CA` show it.
fn stated(bytes: &[u8]) -> Option<&'static Encoding> {
    if bytes.is_ascii() {
        let shifts = |three: &[u8]| matches!(three, b"\x1b$B" | b"\x1b$@");
        let has_shifts = bytes.windows(3).any(shifts);
        return Some(if has_shifts { ISO_2022_JP } else { UTF_8 });
    }
    let declared = declarations(bytes).next().map(|(_, encoding)| encoding);
    let declared = declared.filter(|&encoding| fits(encoding, bytes));
    // Editors convert a file to UTF-8 and leave its `CA`. But a few East Asian characters can pass
    // for UTF-8's two-byte letters by chance.
    let by_chance = declared.is_some_and(|encoding| !encoding.is_single_byte())
        && bytes.iter().all(|&byte| byte < 0xe0);
    if is_mostly_utf_8(bytes) && !by_chance {
        return Some(UTF_8);
    }
    declared
}

/// Programs that cut a name to a length in bytes leave a few broken characters.
fn is_mostly_utf_8(bytes: &[u8]) -> bool {
    let (mut valid, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    valid >= 2 * broken
}

/// Can the file be believed about its encoding?
fn fits(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    if encoding == WINDOWS_1252 {
        // Latin-1 is SGF's default, so programs claim it for any bytes. Its languages have no long
        // runs of accented letters.
        let is_run = |four: &[u8]| four.iter().all(|byte| !byte.is_ascii()) && four[0] != four[1];
        return !bytes.windows(4).any(is_run);
    }
    let text = decode(encoding, bytes).0;
    let broken = text.matches(char::REPLACEMENT_CHARACTER).count();
    broken * 10 <= text.chars().filter(|c| !c.is_ascii()).count()
}

/// Splits a collection that was joined from several files wherever a game changes the encoding.
fn parts(bytes: &[u8]) -> Vec<&[u8]> {
    let begins_game =
        |&at: &usize| bytes[at] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";");
    let pairs = declarations(bytes).zip(declarations(bytes).skip(1));
    let changes = pairs.filter(|((_, old), (_, new))| old != new);
    let cuts = changes.filter_map(|((from, _), (to, _))| (from..to).rev().find(begins_game));
    let mut start = 0;
    let ends = cuts.chain([bytes.len()]);
    ends.map(|end| &bytes[mem::replace(&mut start, end)..end])
        .collect()
}

/// Each `CA` that names an encoding in which it could itself be written, with its offset.
fn declarations(bytes: &[u8]) -> impl Iterator<Item = (usize, &'static Encoding)> {
    const MAX_LABEL: usize = 40;
    (0..bytes.len()).filter_map(|at| {
        let rest = bytes[at..].strip_prefix(b"CA[")?;
        let label = &rest[..rest.iter().take(MAX_LABEL).position(|&byte| byte == b']')?];
        let encoding = named(label)?;
        encoding.is_ascii_compatible().then_some((at, encoding))
    })
}

fn named(label: &[u8]) -> Option<&'static Encoding> {
    let mut plain = label.to_ascii_lowercase();
    plain.retain(u8::is_ascii_alphanumeric);
    match &plain[..] {
        b"cp932" | b"shiftjis" => Some(SHIFT_JIS),
        b"cp936" | b"ms936" | b"euccn" => Some(GBK),
        b"cp949" | b"ms949" | b"euckr" | b"uhc" => Some(EUC_KR),
        b"cp950" | b"ms950" => Some(BIG5),
        b"eucjp" => Some(EUC_JP),
        _ => Encoding::for_label(label).or_else(|| Encoding::for_label(&plain)),
    }
}

/// The detector, with a ration for the whole file.
struct Guesser {
    bytes_left: usize,
    latest: &'static Encoding,
}

impl Guesser {
    fn new() -> Self {
        Self {
            bytes_left: DETECTED_BYTES,
            latest: WINDOWS_1252,
        }
    }

    fn guess(&mut self, bytes: &[u8]) -> &'static Encoding {
        if self.bytes_left > 0 {
            // `;` is part of no other character, so the sample has none cut in half before its end.
            let parts = bytes.split_inclusive(|&byte| byte == b';');
            let telling = parts.filter(|part| !part.is_ascii()).flatten();
            let sample: Vec<u8> = telling.copied().take(SAMPLE_BYTES).collect();
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&sample, false);
            self.latest = detector.guess(None, Utf8Detection::Deny);
            self.bytes_left = self.bytes_left.saturating_sub(sample.len());
        }
        self.latest
    }
}

/// Undoes the work of a writer that knew only bytes: it escaped second bytes that look like `\` or
/// `]`, and may have closed a value in the middle of a character.
fn mend(encoding: &'static Encoding, mut bytes: &[u8]) -> Vec<u8> {
    let is_first = |byte: u8| byte > 0x80 && !(encoding == SHIFT_JIS && matches!(byte, 0xa0..0xe0));
    let mut mended = Vec::with_capacity(bytes.len());
    loop {
        bytes = match *bytes {
            [] => return mended,
            [first, b']', ref rest @ ..] if is_first(first) => {
                mended.extend(b"?]");
                rest
            }
            [first, b'\\', second @ (b'\\' | b']'), ref rest @ ..]
            | [first, second, ref rest @ ..]
                if is_first(first) =>
            {
                mended.extend([first, second]);
                rest
            }
            [byte, ref rest @ ..] => {
                mended.push(byte);
                rest
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1251;

    use super::*;

    #[test]
    fn utf_8_is_mended_as_the_other_encodings_are() {
        for bytes in [
            &b"caf\xc3\xa9"[..],
            b"\xe9\xbb]\x88\xa1",
            b"\xef\xbb\xbf\xf0\x9f",
        ] {
            assert_eq!(
                decode(UTF_8, bytes),
                UTF_8.decode_without_bom_handling(bytes)
            );
        }
    }

    #[test]
    fn the_detector_reads_no_more_than_its_ration() {
        let russian = WINDOWS_1251.encode("Это очень хороший ход. ").0;
        let japanese = SHIFT_JIS.encode("この手はとても良い手です。").0;
        let mut guesser = Guesser::new();
        assert_eq!(guesser.guess(&japanese.repeat(10)), SHIFT_JIS);
        for _ in 0..DETECTED_BYTES / SAMPLE_BYTES {
            assert_eq!(guesser.guess(&russian.repeat(1000)), WINDOWS_1251);
        }
        assert_eq!(guesser.guess(&japanese.repeat(10)), WINDOWS_1251);
    }
}
