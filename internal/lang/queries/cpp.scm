(namespace_definition name: (_) @name body: (_) @body) @module
(class_specifier name: (_) @name body: (_) @body) @class
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @super)
(alias_declaration name: (_) @name) @type
(concept_definition name: (_) @name) @interface

(function_definition
  declarator: [
    (reference_declarator (function_declarator declarator: (_) @name))
    (pointer_declarator declarator: (reference_declarator (function_declarator declarator: (_) @name)))
    (operator_cast) @name
    (qualified_identifier) @name
  ]
  body: (_) @body) @function
(field_declaration
  declarator: [
    (function_declarator declarator: [(field_identifier) (operator_name)] @name)
    (pointer_declarator declarator: (function_declarator declarator: [(field_identifier) (operator_name)] @name))
    (reference_declarator (function_declarator declarator: [(field_identifier) (operator_name)] @name))
  ]) @function
(declaration
  declarator: [
    (function_declarator declarator: [(destructor_name) (operator_name)] @name)
    (reference_declarator (function_declarator declarator: [(identifier) (operator_name)] @name))
    (operator_cast) @name
  ]) @function

(field_declaration (storage_class_specifier) declarator: [(field_identifier) @name (_ declarator: (field_identifier) @name)]) @variable
(declaration declarator: [(qualified_identifier) @name (pointer_declarator declarator: (qualified_identifier) @name) (array_declarator declarator: (qualified_identifier) @name)]) @variable

(template_declaration (_) @wrapped .) @wrapper
(linkage_specification body: [(function_definition) (declaration)] @wrapped) @wrapper

