package main

var reviewCommands []command
