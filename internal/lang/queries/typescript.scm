(abstract_class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(enum_declaration name: (_) @name body: (_) @body) @enum
(type_alias_declaration name: (_) @name) @type
(internal_module name: (_) @name body: (_) @body) @module
(module name: (_) @title body: (_) @body) @module

(extends_clause value: (_) @super)
(implements_clause (_) @super)
(extends_type_clause type: (_) @super)

(function_signature name: (_) @name) @function
(abstract_method_signature name: (_) @name) @method
(class_body (method_signature name: (_) @name) @method)
(interface_body (method_signature name: (_) @name) @method)
(interface_body (property_signature name: (_) @name type: (type_annotation (function_type))) @method)
(class_body (_ name: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method)
(public_field_definition
  name: (_) @name
  value: (call_expression function: [(identifier) @word (member_expression property: (_) @word)] arguments: (_) @body)
  (#any-of? @word "debounce" "throttle" "memoize")) @method
(public_field_definition "static" name: (_) @name) @variable

(ambient_declaration (_) @wrapped) @wrapper

