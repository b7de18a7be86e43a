package search

// signalTable names each signal and gives its weights, as bench/fit prints them.
var signalTable = [signalCount]struct {
	name             string
	question, report float64
}{
	signalText:        {"text", 4.8, 2.3},
	signalCoverage:    {"coverage", 2.4, 3},
	signalOwner:       {"owner", 2.2, 1.5},
	signalComment:     {"comment", 1.1, -2.3},
	signalPath:        {"path", 3.6, 1.7},
	signalTitle:       {"title", 0, 3.5},
	signalNearness:    {"nearness", 2.4, 3},
	signalNameFit:     {"name_fit", 1.8, 1.6},
	signalFileNameFit: {"file_name_fit", 1.2, 0},
	signalExactName:   {"exact_name", 17, 20},
	signalMention:     {"mention", 2.4, 0.8},
	signalFileMention: {"file_mention", 0, 2.8},
	signalMessage:     {"message", 8.9, 3},
	signalPointedFile: {"pointed_file", 2, 1.1},
	signalPointedLine: {"pointed_line", 3, 1},
	signalImplements:  {"implements", 6.6, 4},
	signalFile:        {"file", 1.4, 1.5},
	signalCompanion:   {"companion", 2.2, 0.7},
	signalCited:       {"cited", 2.1, 0},
	signalFileUse:     {"file_use", 1.9, 0.7},
	signalSize:        {"size", 0.4, 0.7},
	signalType:        {"type", -2.1, -2},
	signalValue:       {"value", -2.3, -2.3},
	signalLoose:       {"loose", -2.4, -1.8},
	signalDeclaration: {"declaration", -3.1, -1.4},
	signalTest:        {"test", -3.2, -3.7},
	signalAside:       {"aside", -1.8, -1.6},
	signalProse:       {"prose", -4.1, -3.5},
}
