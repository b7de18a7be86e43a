(comment) @comment
(decorator) @attribute
(block . (expression_statement . (string) @doc .))

(function_definition name: (_) @name body: (_) @body) @function
(class_definition name: (_) @name body: (_) @body) @class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @super))
(type_alias_statement . (type [(identifier) @name (generic_type . (identifier) @name)])) @type

(assignment left: (identifier) @name right: (lambda body: (_) @body)) @function
; An annotation without a value is a field.
(assignment left: (identifier) @name right: (_)) @variable
