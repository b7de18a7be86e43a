(comment) @comment

(module name: (_) @name body: (_)? @body) @module
(class name: (_) @name body: (_)? @body) @class
(superclass (_) @super)
; A wildcard in place of call makes this several times quicker to compile.
(_ method: (identifier) @word !receiver arguments: (argument_list [(constant) (scope_resolution)] @super)
  (#any-of? @word "include" "extend" "prepend"))

(program (method name: (_) @name body: (_) @body) @function)
(method name: (_) @name body: (_) @body) @method
(method name: (_) @name "end" @body) @method
(singleton_method name: (_) @name body: (_) @body) @method
(singleton_method name: (_) @name "end" @body) @method
(_ method: (identifier) @word arguments: (argument_list . (simple_symbol) @name) block: (_) @body
  (#any-of? @word "define_method")) @method
(_ method: (identifier) @word arguments: (argument_list . (simple_symbol) @name (lambda) @body) (#any-of? @word "scope")) @method
(_ arguments: (argument_list . [(method) (singleton_method)] @wrapped)) @wrapper

(_ method: (identifier) @word @test arguments: (argument_list . (string) @title) block: (_) @body
  (#any-of? @word "it" "test" "specify")) @function

(assignment left: (constant) @name) @constant
(assignment left: (class_variable) @name) @variable
