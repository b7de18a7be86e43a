impl Named for Cell {
    fn label<'a>(&'a self) -> &'a str { &self.0 }
}
