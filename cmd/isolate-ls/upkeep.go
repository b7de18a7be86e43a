package main

var upkeepCommands []command
