// There is no Go here. This file keeps ./... out of node_modules, which has some.
module isolate-ls/editors/vscode
