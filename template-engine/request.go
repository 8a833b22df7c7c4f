package main

import (
	"encoding/json"
	"strconv"
	"strings"
)

// readJSON reads what JavaScript's JSON.stringify wrote, which is valid and has no spaces between tokens.
// Like Kubernetes' decoder, which the real function uses, it gives a whole number as an int64. That decoder would
// take longer than most templates do.
func readJSON(text string) any {
	reader := jsonReader{text}
	return reader.value()
}

type jsonReader struct{ rest string }

func (r *jsonReader) value() any {
	switch r.rest[0] {
	case '{':
		object := map[string]any{}
		for r.nextEntry('}') {
			key := r.text()
			r.rest = r.rest[len(":"):]
			object[key] = r.value()
		}
		return object
	case '[':
		list := []any{}
		for r.nextEntry(']') {
			list = append(list, r.value())
		}
		return list
	case '"':
		return r.text()
	}
	end := strings.IndexAny(r.rest, ",]}")
	word := r.rest[:end]
	r.rest = r.rest[end:]
	switch word {
	case "null":
		return nil
	case "true", "false":
		return word == "true"
	}
	if integer, err := strconv.ParseInt(word, 10, 64); err == nil {
		return integer
	}
	number, _ := strconv.ParseFloat(word, 64)
	return number
}

// nextEntry steps over an opening bracket, a comma or a closing bracket, and says whether an entry follows.
func (r *jsonReader) nextEntry(closing byte) bool {
	if r.rest[0] != closing {
		r.rest = r.rest[1:]
	}
	if r.rest[0] != closing {
		return true
	}
	r.rest = r.rest[1:]
	return false
}

func (r *jsonReader) text() string {
	end, hasEscapes := 1, false
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end, hasEscapes = end+1, true
		}
	}
	quoted := r.rest[:end+1]
	r.rest = r.rest[end+1:]
	if !hasEscapes {
		return quoted[1:end]
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text)
	return text
}
