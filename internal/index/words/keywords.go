package words

// keywords are reserved, or as good as reserved, in the common languages.
var keywords = Set(`abstract and async await bool boolean break case catch char class const continue def default defer do
	elif else elsif end enum except export extends extern false final finally float fn for from func function if impl
	implements import in int interface is lambda let local mut new nil none not null or override package pass private
	protected pub public raise range return self sizeof static str string struct super switch then this throw throws
	true try type typedef unless unsigned val var void while with yield`)

// IsKeyword reports whether a lower-case word, where it stands alone in code, is the language's and not the author's.
func IsKeyword(word string) bool { return keywords[word] }
