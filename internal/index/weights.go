package index

// signalTable names each signal and gives its weights, as bench/fit prints them.
var signalTable = [signalCount]struct {
	name             string
	question, report float64
}{
	signalText:        {"text", 3.6, 1.5},
	signalCoverage:    {"coverage", 2.7, 1.3},
	signalName:        {"name", 0.2, 0.2},
	signalOwner:       {"owner", 2, 3.3},
	signalComment:     {"comment", 1.1, -2.5},
	signalPath:        {"path", 3.2, 1.6},
	signalTitle:       {"title", 0, 4},
	signalTitleName:   {"title_name", 0, 3.8},
	signalCompany:     {"company", 0.3, 0.1},
	signalNearness:    {"nearness", 2.2, 3.5},
	signalNameFit:     {"name_fit", 1.8, 1.4},
	signalFileNameFit: {"file_name_fit", 1.2, 0},
	signalMention:     {"mention", 4, 0.8},
	signalFileMention: {"file_mention", 0, 3.1},
	signalMessage:     {"message", 8.8, 2.8},
	signalPointedFile: {"pointed_file", 2, 0.9},
	signalPointedLine: {"pointed_line", 3, 1.3},
	signalImplements:  {"implements", 6.9, 4},
	signalFile:        {"file", 1.4, 1.6},
	signalCompanion:   {"companion", 2.1, 0.7},
	signalCited:       {"cited", 1.8, 0},
	signalFileUse:     {"file_use", 1.9, 0.8},
	signalSize:        {"size", 0.3, 0.5},
	signalType:        {"type", -2.2, -1.7},
	signalValue:       {"value", -2.2, -2},
	signalLoose:       {"loose", -2.3, -1.8},
	signalDeclaration: {"declaration", -3.1, -1.3},
	signalTest:        {"test", -3.4, -3.5},
	signalAside:       {"aside", -1.8, -1.6},
	signalProse:       {"prose", -4, -3.4},
}
