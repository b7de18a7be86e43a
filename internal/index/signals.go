package index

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
	signalFileName
	signalFolder
	signalNearness
	// How much of a name is in the question.
	signalNameFit
	signalFileNameFit
	// Exact evidence.
	signalMention
	signalMessage
	signalPointedFile
	signalPointedLine
	signalImplements
	// The file as a whole.
	signalFile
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

// massSignals are measured in concept mass, which grows with the question, and
// so are scaled by the most that any candidate covers.
const massSignals = signalNearness + 1

var signalNames = [signalCount]string{
	signalText: "text", signalCoverage: "coverage", signalName: "name", signalOwner: "owner",
	signalComment: "comment", signalFileName: "file_name", signalFolder: "folder", signalNearness: "nearness",
	signalNameFit: "name_fit", signalFileNameFit: "file_name_fit",
	signalMention: "mention", signalMessage: "message", signalPointedFile: "pointed_file",
	signalPointedLine: "pointed_line", signalImplements: "implements",
	signalFile: "file",
	signalSize: "size", signalType: "type", signalValue: "value", signalLoose: "loose",
	signalDeclaration: "declaration", signalTest: "test", signalAside: "aside", signalProse: "prose",
}

type signals [signalCount]float64

var questionWeights = signals{
	signalText: 3, signalCoverage: 3, signalName: 2, signalOwner: 0.7, signalComment: 0.7,
	signalFileName: 1.5, signalFolder: 0.5, signalNearness: 1, signalNameFit: 0.7, signalFileNameFit: 0.7,
	signalMention: 3, signalMessage: 5, signalPointedFile: 2, signalPointedLine: 4, signalImplements: 3,
	signalFile: 3, signalSize: 0.5, signalValue: -0.7, signalLoose: -1, signalDeclaration: -0.7,
	signalTest: -2, signalAside: -1.5, signalProse: -2,
}

func weightsFor(shape) *signals { return &questionWeights }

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
			shares = append(shares, Share{signalNames[at], value, value * weights[at]})
		}
	}
	return shares
}
