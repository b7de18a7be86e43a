[(comment) (multiline_comment)] @comment
(attribute) @attribute

(class_declaration declaration_kind: "struct" name: (_) @name body: (_) @body) @struct
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @enum
(class_declaration declaration_kind: "extension" name: (_) @name body: (_) @body) @impl
(class_declaration name: (_) @name body: (_) @body) @class
(protocol_declaration name: (_) @name body: (_) @body) @interface
(typealias_declaration "typealias" . (type_identifier) @name) @type
(inheritance_specifier) @super

; The grammar calls the return type a name too. The first one counts.
; A wildcard in place of function_declaration makes this several times quicker to compile.
(_ "func" name: _ @name body: (function_body) @body) @function
(protocol_function_declaration name: _ @name) @method
(init_declaration "init" @name body: (_)? @body) @method
(deinit_declaration "deinit" @name body: (_) @body) @method
(subscript_declaration "subscript" @name (computed_property) @body) @method
; A property counts when it has code, or is not an instance's.
(_ name: (pattern (simple_identifier) @name) computed_value: (_) @body) @function
(_ (modifiers (property_modifier "static")) name: (pattern (simple_identifier) @name)) @variable
(source_file (property_declaration name: (pattern (simple_identifier) @name)) @variable)
