package lang

import "slices"

// plainText has the commonest comments and quotes, as it may be code that we have no record of.
var plainText = &Language{
	Name: "text", Class: Text,
	Syntax: Syntax{
		LineComments: []string{"//", "# ", "-- "}, BlockComments: slices.Concat(slashStar, markupComment),
		SpacedComments: true, Quotes: []Quote{double, single, {Open: "`"}},
	},
}

var documents = []*Language{
	plainText,
	{Name: "markdown", Class: Document, Files: list(".md .markdown .mdx"), Syntax: Syntax{BlockComments: markupComment}},
	{Name: "restructuredtext", Class: Document, Files: list(".rst")},
}
