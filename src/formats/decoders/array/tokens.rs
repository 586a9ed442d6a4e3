//! Splits source code into the few kinds of token that an array is made of.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    /// The end of a line, or a semicolon.
    Break,
    /// A number or a name.
    Word(&'a [u8]),
    /// Without its quotes.
    Quoted(&'a [u8]),
}

/// Leaves out commas, comments, and subscripts such as those of `int maze[5][5]`.
pub struct Tokens<'a> {
    pub rest: &'a [u8],
}

impl<'a> Tokens<'a> {
    /// Takes the text up to the first of some bytes.
    fn take_until(&mut self, is_end: impl Fn(&u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().position(is_end).unwrap_or(self.rest.len());
        self.rest.split_off(..length).unwrap_or_default()
    }

    fn word(&mut self) -> &'a [u8] {
        let word = self.take_until(|byte| *byte <= b' ' || b",;[]{}()\"'#".contains(byte));
        let is_name = word.last().is_some_and(|&it| it.is_ascii_alphabetic() || it == b'_');
        while is_name && self.rest.starts_with(b"[") {
            self.take_until(|&byte| byte == b']');
            self.rest.split_off_first();
        }
        word
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let token = match *self.rest {
                [] => return None,
                [b'#' | b'%' | b'`', ..] | [b'/', b'/', ..] | [b'-', b'-', ..] => {
                    self.take_until(|byte| b"\r\n".contains(byte));
                    continue;
                }
                [b'/', b'*', ..] => {
                    let end = memchr::memmem::find(self.rest, b"*/");
                    self.rest = end.map_or(&[], |end| &self.rest[end + 2..]);
                    continue;
                }
                [quote @ (b'"' | b'\''), ..] => {
                    self.rest.split_off_first();
                    Some(Token::Quoted(self.take_until(|&byte| byte == quote || byte == b'\n')))
                }
                [b'[' | b'{' | b'(', ..] => Some(Token::Open),
                [b']' | b'}' | b')', ..] => Some(Token::Close),
                [b'\r' | b'\n' | b';', ..] => Some(Token::Break),
                [..=b' ' | b',', ..] => None,
                _ => return Some(Token::Word(self.word())),
            };
            self.rest.split_off_first();
            if token.is_some() {
                return token;
            }
        }
    }
}
