package search

// A signal is one named reason for a definition to rank high or low. A score
// is the sum of each signal's value times its weight.
type signal int

const (
	// How much of the question is in each part of the definition.
	signalText signal = iota
	signalCoverage
	signalName
	signalOwner
	signalComment
	signalPath
	signalTitle
	signalNearness
	// How much of a name is in the question.
	signalNameFit
	signalFileNameFit
	// Exact evidence.
	signalExactName
	signalLiteral
	signalMention
	signalFileMention
	signalMessage
	signalPointedFile
	signalPointedLine
	signalImplements
	// What the rest of the workspace says.
	signalFile
	signalCompanion
	signalCited
	signalFileUse
	// What the other leaders say: they use it, or it uses them.
	signalUsedByLeader
	signalUsesLeader
	// How near it is in meaning, in standard deviations.
	signalMeaning
	signalMeaningOfHints
	signalMeaningRank
	signalMeaningOfFile
	signalMeaningOfCaller
	// It is in the sort of file that the query asks for.
	signalAskedFor
	// What it is, whatever the question.
	signalSize
	signalLines
	signalDocumented
	signalNested
	signalNamesakes
	signalType
	signalValue
	signalLoose
	signalDeclaration
	signalTest
	signalAside
	signalGenerated
	signalProse
	signalConfiguration
	signalCount
)

// scaledSignals are measured in TF-IDF, which grows with the question, and
// so are scaled by the most that any candidate covers.
const scaledSignals = signalNearness + 1

type signals [signalCount]float64

// A family is the queries that share their weights.
type family int

const (
	familyKeywords family = iota // also a name
	familySentence
	familyHinted
	familyReport
	familyCount
)

func (f family) String() string { return [...]string{"keywords", "sentence", "hinted", "report"}[f] }

func weightsFor(f family, withVectors bool) *signals {
	var weights signals
	for at, row := range signalTable {
		if weights[at] = row.words[f]; withVectors {
			weights[at] = row.vectors[f]
		}
	}
	return &weights
}

// Share is one signal's part in a score.
type Share struct {
	Signal string  `json:"signal"`
	Value  float64 `json:"value"`
	Points float64 `json:"points"`
}

func (s *signals) score(weights *signals) (sum float64) {
	for at, value := range s {
		sum += value * weights[at]
	}
	return sum
}

func (s *signals) explain(weights *signals) []Share {
	var shares []Share
	for at, value := range s {
		if value != 0 {
			shares = append(shares, Share{signalTable[at].name, value, value * weights[at]})
		}
	}
	return shares
}
