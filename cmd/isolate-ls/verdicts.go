package main

var verdictCommands []command
