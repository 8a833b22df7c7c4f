package main

import (
	"slices"
	"strconv"
	"text/template"
	"text/template/parse"
)

// `range` and field access are not functions, so they are adapted to unknown values in the parsed template.

// adaptRanges makes `range` over an unknown value run once, with an unknown item.
func adaptRanges(parsed *template.Template) {
	const name = "_items"
	parsed.Funcs(template.FuncMap{name: func(value any) any {
		if isWhollyUnknown(value) {
			return []any{unknownResult("item", value)}
		}
		return value
	}})
	visitTemplates(parsed, func(tree *parse.Tree, node parse.Node) {
		if loop, isRange := node.(*parse.RangeNode); isRange {
			loop.Pipe.Cmds = append(loop.Pipe.Cmds, callOf(tree, loop.Pos, name))
		}
	})
}

// adaptFields makes a field of an unknown value unknown. `$x.a.b` becomes `(_with $x "a" "b").a.b`.
func adaptFields(parsed *template.Template) {
	const name = "_with"
	parsed.Funcs(template.FuncMap{name: func(receiver any, path ...any) any {
		value := unknownOnPath(receiver, path)
		if value == nil {
			return receiver
		}
		for _, field := range slices.Backward(path) {
			value = map[string]any{field.(string): value}
		}
		return value
	}})
	visitTemplates(parsed, func(tree *parse.Tree, node parse.Node) {
		command, isCommand := node.(*parse.CommandNode)
		if !isCommand {
			return
		}
		for position, argument := range command.Args {
			receiver, fields := splitFieldAccess(argument)
			if len(fields) == 0 {
				continue
			}
			at := command.Pos
			call := callOf(tree, at, name, receiver)
			for _, field := range fields {
				call.Args = append(call.Args, &parse.StringNode{Pos: at, Quoted: strconv.Quote(field), Text: field})
			}
			pipe := &parse.PipeNode{NodeType: parse.NodePipe, Pos: at, Cmds: []*parse.CommandNode{call}}
			command.Args[position] = &parse.ChainNode{NodeType: parse.NodeChain, Pos: at, Node: pipe, Field: fields}
		}
	})
}

func splitFieldAccess(node parse.Node) (receiver parse.Node, fields []string) {
	switch access := node.(type) {
	case *parse.FieldNode:
		return &parse.DotNode{Pos: access.Pos}, access.Ident
	case *parse.VariableNode:
		return &parse.VariableNode{Pos: access.Pos, Ident: access.Ident[:1]}, access.Ident[1:]
	case *parse.ChainNode:
		return access.Node, access.Field
	}
	return nil, nil
}

func callOf(tree *parse.Tree, at parse.Pos, function string, arguments ...parse.Node) *parse.CommandNode {
	name := parse.NewIdentifier(function).SetTree(tree).SetPos(at)
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: at, Args: append([]parse.Node{name}, arguments...)}
}

// visitTemplates visits every node after the nodes inside it, so that `visit` may change a node's insides.
func visitTemplates(parsed *template.Template, visit func(*parse.Tree, parse.Node)) {
	for _, defined := range parsed.Templates() {
		var walk func(node parse.Node)
		walk = func(node parse.Node) {
			for _, child := range childrenOf(node) {
				walk(child)
			}
			visit(defined.Tree, node)
		}
		walk(defined.Root)
	}
}

func childrenOf(node parse.Node) (children []parse.Node) {
	switch parent := node.(type) {
	case *parse.ListNode:
		if parent != nil {
			return parent.Nodes
		}
	case *parse.PipeNode:
		if parent != nil {
			for _, command := range parent.Cmds {
				children = append(children, command)
			}
		}
	case *parse.CommandNode:
		return parent.Args
	case *parse.ChainNode:
		return []parse.Node{parent.Node}
	case *parse.ActionNode:
		return []parse.Node{parent.Pipe}
	case *parse.TemplateNode:
		return []parse.Node{parent.Pipe}
	case *parse.IfNode:
		return []parse.Node{parent.Pipe, parent.List, parent.ElseList}
	case *parse.WithNode:
		return []parse.Node{parent.Pipe, parent.List, parent.ElseList}
	case *parse.RangeNode:
		return []parse.Node{parent.Pipe, parent.List, parent.ElseList}
	}
	return children
}
