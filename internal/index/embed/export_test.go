package embed

func Tokens(m Model, text string, limit int) []int32 { return m.(*local).tokenizer.Encode(text, limit) }

func (s *Source) Folder() string { return s.folder }
