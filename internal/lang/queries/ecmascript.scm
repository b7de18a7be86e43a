; What JavaScript and TypeScript share.
(comment) @comment
(decorator) @attribute
[(arrow_function) (function_expression)] @scope

(class_declaration name: (_) @name body: (_) @body) @class
(class name: (_) @name body: (_) @body) @class
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @class

(function_declaration name: (_) @name body: (_) @body) @function
(generator_function_declaration name: (_) @name body: (_) @body) @function
(function_expression name: (_) @name body: (_) @body) @function
(export_statement "default" @name value: [(arrow_function body: (_) @body) (function_expression !name body: (_) @body)]) @function
(method_definition name: (_) @name body: (_) @body) @method
(pair key: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method

(variable_declarator
  name: (identifier) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)]) @function
(assignment_expression
  left: [(identifier) (member_expression)] @name
  right: [
    (arrow_function body: (_) @body)
    (function_expression body: (_) @body)
    (assignment_expression right: (function_expression body: (_) @body))
  ]) @function

; A name for the result of a call that is given a function, as in save = debounce(() => …).
; Inside a function most such results are values, so there only known wrappers count.
(_
  [(identifier) (property_identifier) (private_property_identifier) (member_expression)] @name . ["=" ":"] .
  (call_expression
    function: [(identifier) @word (member_expression property: (_) @word)]
    arguments: (arguments [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
  (#any-of? @word "memo" "forwardRef" "useCallback" "debounce" "throttle" "once" "memoize" "query" "mutation" "subscription")) @function
(_
  [(identifier) (property_identifier) (private_property_identifier) (member_expression)] @name . ["=" ":"] .
  (call_expression
    function: [(identifier) @word (member_expression property: (_) @word) (call_expression)]
    arguments: (arguments [
      (arrow_function body: (_) @body)
      (function_expression body: (_) @body)
      (call_expression function: (identifier) @word arguments: (arguments . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
    ]))
  (#not-any-of? @word "map" "flatMap" "filter" "reduce" "find" "findIndex" "findLast" "some" "every" "sort" "toSorted" "sortBy" "groupBy" "from"
    "fromEntries" "replace" "replaceAll" "then" "catch" "finally" "setTimeout" "setInterval" "listen" "on" "lazy" "refine" "superRefine" "transform"
    "default" "defaultFn" "$defaultFn" "references" "fn" "useMemo" "useState")) @function @outermost

; A member that wraps a function defined elsewhere, or that an object describes.
(pair
  key: (_) @name
  value: (call_expression function: [(identifier) @word (member_expression property: (_) @word)] arguments: (_) @body)
  (#any-of? @word "debounce" "throttle" "memoize" "mutation")) @function @outermost
(pair
  key: (_) @name
  value: (call_expression function: (member_expression property: (_) @word) arguments: (arguments . (object) @body))
  (#any-of? @word "query")) @function

; Svelte's reactive declaration.
(labeled_statement
  label: (_) @word
  body: (expression_statement (assignment_expression left: (identifier) @name))
  (#any-of? @word "$")) @variable

(call_expression
  function: (identifier) @word @test
  arguments: (arguments . [(string) (template_string)] @title [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
  (#any-of? @word "it" "test")) @function

(variable_declarator
  name: (identifier) @name
  value: [(call_expression function: (identifier) @word) (member_expression object: (call_expression function: (identifier) @word))]
  (#any-of? @word "require")) @skip
(lexical_declaration "const" (variable_declarator name: (identifier) @name) @constant)
(variable_declarator name: (identifier) @name) @variable
[(for_statement) (for_in_statement) (if_statement) (try_statement)] @scope

(export_statement declaration: (_) @wrapped) @wrapper
(lexical_declaration . (_) @wrapped) @wrapper
(variable_declaration . (_) @wrapped) @wrapper
