; Every definition is a call, told apart by the word that it starts with.
; A wildcard in place of call and unary_operator makes this several times quicker to compile.
(comment) @comment
(_ "@" operand: (_ target: (identifier) @word) (#any-of? @word "doc" "typedoc")) @comment
(_ "@" operand: (_ target: (identifier) @word) (#any-of? @word "moduledoc")) @doc
(_ "@" operand: (_ target: (identifier) @word) (#any-of? @word "spec" "impl" "deprecated" "tag")) @attribute

(_ target: (identifier) @word (arguments . (alias) @name) (do_block) @body (#any-of? @word "defmodule")) @module
(_ target: (identifier) @word (arguments . (alias) @name) (do_block) @body (#any-of? @word "defprotocol")) @interface
(_ target: (identifier) @word (arguments . (alias) @super (keywords (pair value: (_) @name))) (do_block) @body
  (#any-of? @word "defimpl")) @impl
(_ target: (identifier) @word (arguments . (alias) @super) (#any-of? @word "use" "behaviour"))

(_
  target: (identifier) @word
  (arguments
    . [(identifier) @name (_ target: (identifier) @name) (binary_operator left: [(identifier) @name (_ target: (identifier) @name)])]
    (keywords)? @body)
  (do_block)? @body
  (#any-of? @word "def" "defp" "defdelegate")) @function
(_
  target: (identifier) @word
  (arguments . [(identifier) @name (_ target: (identifier) @name) (binary_operator left: (_ target: (identifier) @name))])
  (do_block)? @body
  (#any-of? @word "defmacro" "defmacrop" "defguard" "defguardp")) @macro
(_ target: (identifier) @word @test (arguments . (string) @title) (do_block) @body (#any-of? @word "test")) @function

(_
  "@"
  operand: (_ target: (identifier) @word (arguments (binary_operator left: (_ target: (identifier) @name))))
  (#any-of? @word "callback" "macrocallback")) @method
(_
  "@"
  operand: (_ target: (identifier) @word (arguments (binary_operator left: [(identifier) @name (_ target: (identifier) @name)])))
  (#any-of? @word "type" "typep" "opaque")) @type
(_
  "@"
  operand: (_ target: (identifier) @word @name)
  (#any-of? @word "doc" "typedoc" "moduledoc" "spec" "impl" "deprecated" "tag" "moduletag" "behaviour" "callback" "macrocallback"
    "optional_callbacks" "type" "typep" "opaque" "derive" "compile" "dialyzer" "enforce_keys" "before_compile")) @skip
(_ "@" operand: (_ target: (identifier) @name)) @constant
