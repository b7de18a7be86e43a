package embed

import "isolate-ls/internal/index/embed/hub"

// Default is the model unless embedding_model names another.
const Default = "ibm-granite/granite-embedding-small-english-r2"

// pinned has the models that are tested, each at a fixed commit with its
// checksums. The files are in the order of modelFiles.
var pinned = []hub.Repo{
	{Name: Default, Commit: "2ab6fa8ea2d674564defd37171ae19079b864b33", Files: []hub.File{
		{Name: configFile, Size: 1315, SHA256: "154518e6452854eb11123ce433d165f2773437aa0f36935d2204249b2c327198"},
		{Name: poolingFile, Size: 191, SHA256: "7fae3727656cff4a760964a58f1e4b31695c97c75d2e26346df32a87d494bbca"},
		{Name: tokenizerFile, Size: 3583228, SHA256: "6c8aaa9a542084f2457eab775d4eeb51f92a70c0fd9de28d5edb0ddec3c08d30"},
		{Name: weightsFile, Size: 95332048, SHA256: "dcbfaf2ee50d358763cbc0c08e5b045ecbf6aeb02dc0e86ffb910029bf9ebb5f"},
	}},
	{Name: "ibm-granite/granite-embedding-97m-multilingual-r2", Commit: "d0638e6c9b1f30388df3fd3187951b547c422883", Files: []hub.File{
		{Name: configFile, Size: 1216, SHA256: "de948b0bdc6f356afad7a84b276d8dd7e7fe10fb9add1bb5e610621c28e41ebc"},
		{Name: poolingFile, Size: 313, SHA256: "8bc5c9a40814fcf48d2fbe7cfeff4bee6736c3c2a823ba0ce098985c59d12ab7"},
		{Name: tokenizerFile, Size: 25301672, SHA256: "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f"},
		{Name: weightsFile, Size: 194889568, SHA256: "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be"},
	}},
	{Name: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", Commit: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", Files: []hub.File{
		{Name: configFile, Size: 645, SHA256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
		{Name: poolingFile, Size: 190, SHA256: "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"},
		{Name: tokenizerFile, Size: 9081518, SHA256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
		{Name: weightsFile, Size: 470641600, SHA256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"},
	}},
}
