; Every definition is a call, told apart by the word that it starts with.
(comment) @comment
(unary_operator operand: (call target: (identifier) @word) (#any-of? @word "doc" "typedoc")) @comment
(unary_operator operand: (call target: (identifier) @word) (#any-of? @word "moduledoc")) @doc
(unary_operator operand: (call target: (identifier) @word) (#any-of? @word "spec" "impl" "deprecated" "tag")) @attribute

(call target: (identifier) @word (arguments . (alias) @name) (do_block) @body (#any-of? @word "defmodule")) @module
(call target: (identifier) @word (arguments . (alias) @name) (do_block) @body (#any-of? @word "defprotocol")) @interface
(call target: (identifier) @word (arguments . (alias) @super (keywords (pair value: (_) @name))) (do_block) @body
  (#any-of? @word "defimpl")) @impl
(call target: (identifier) @word (arguments . (alias) @super) (#any-of? @word "use" "behaviour"))

(call
  target: (identifier) @word
  (arguments
    . [(identifier) @name (call target: (identifier) @name) (binary_operator left: [(identifier) @name (call target: (identifier) @name)])]
    (keywords)? @body)
  (do_block)? @body
  (#any-of? @word "def" "defp" "defdelegate")) @function
(call
  target: (identifier) @word
  (arguments . [(identifier) @name (call target: (identifier) @name) (binary_operator left: (call target: (identifier) @name))])
  (do_block)? @body
  (#any-of? @word "defmacro" "defmacrop" "defguard" "defguardp")) @macro
(call target: (identifier) @word @test (arguments . (string) @title) (do_block) @body (#any-of? @word "test")) @function

(unary_operator
  operand: (call target: (identifier) @word (arguments (binary_operator left: (call target: (identifier) @name))))
  (#any-of? @word "callback" "macrocallback")) @method
(unary_operator
  operand: (call target: (identifier) @word (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)])))
  (#any-of? @word "type" "typep" "opaque")) @type
(unary_operator
  operand: (call target: (identifier) @word @name)
  (#any-of? @word "doc" "typedoc" "moduledoc" "spec" "impl" "deprecated" "tag" "moduletag" "behaviour" "callback" "macrocallback"
    "optional_callbacks" "type" "typep" "opaque" "derive" "compile" "dialyzer" "enforce_keys" "before_compile")) @skip
(unary_operator "@" operand: (call target: (identifier) @name)) @constant
