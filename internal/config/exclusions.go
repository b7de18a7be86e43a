package config

// ExclusionsIn returns the patterns that the text of a repository's file excludes.
func ExclusionsIn(text string) ([]string, error) {
	assignments, err := parseFile(RepositoryFile, text, repositoryFile)
	for _, a := range assignments {
		if a.name == "exclude" {
			return parsePatterns(a.value)
		}
	}
	return nil, err
}
