package search

// A signal is one named reason for a definition to rank high or low. A score
// is the sum of each signal's value times its weight.
type signal int

const (
	// How much of the question is in each part of the definition.
	signalText signal = iota
	signalCoverage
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
	// What it is, whatever the question.
	signalSize
	signalType
	signalValue
	signalLoose
	signalDeclaration
	signalTest
	signalAside
	signalProse
	signalCount
)

// scaledSignals are measured in TF-IDF, which grows with the question, and
// so are scaled by the most that any candidate covers.
const scaledSignals = signalNearness + 1

type signals [signalCount]float64

// weightsFor gives a name the weights of a question: there are too few cases
// to fit its own.
func weightsFor(s shape) *signals {
	var weights signals
	for at, row := range signalTable {
		if weights[at] = row.question; s == shapeReport {
			weights[at] = row.report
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
