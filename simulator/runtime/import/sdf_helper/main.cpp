// simrob-sdf IN OUT: has libsdformat resolve the includes and frames of a skeleton (io/sdf/skeleton.hpp), and writes
// its models flat, as XML. A program of its own, since libsdformat is optional, prints, and writes into the home
// folder.
#include <tinyxml2.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sdf/Joint.hh>
#include <sdf/JointAxis.hh>
#include <sdf/Link.hh>
#include <sdf/Model.hh>
#include <sdf/Root.hh>
#include <sdf/Visual.hh>
#include <sdf/World.hh>
#include <sstream>

namespace {

using Pose = std::remove_cvref_t<decltype(sdf::Link().RawPose())>;  // its namespace differs between versions
using Vector = std::remove_cvref_t<decltype(Pose().Pos())>;

class FlatWriter {
public:
    FlatWriter() { out_.OpenElement("models"); }

    void write_top(const sdf::Model& model, bool is_in_world) {
        open("model", model.Element(), model.Name());
        write(is_in_world ? resolved(model, "") : model.RawPose());
        write_contents(model, "", {}, false);
        out_.CloseElement();
    }

    void note(const sdf::Errors& errors) {
        if (errors.empty() || has_failed_) return;
        has_failed_ = true;
        const sdf::Error& error = errors.front();
        const std::string path = error.FilePath().value_or("0");
        failure_ = {std::to_string(std::strtol(path.substr(path.rfind('/') + 1).c_str(), nullptr, 10)),
                    std::to_string(error.LineNumber().value_or(0)), error.Message()};
    }

    bool has_failed() const { return has_failed_; }

    std::string finish() {
        if (has_failed_) {
            out_.OpenElement("error");
            write("file", failure_[0]);
            write("line", failure_[1]);
            write("message", failure_[2]);
            out_.CloseElement();
        }
        out_.CloseElement();
        return out_.CStr();
    }

private:
    void write(const char* tag, const std::string& text) {
        out_.OpenElement(tag);
        out_.PushText(text.c_str());
        out_.CloseElement();
    }

    static std::string text_of(std::initializer_list<double> numbers) {
        std::ostringstream text;
        text.precision(17);
        for (const double number : numbers) {
            text << number << ' ';
        }
        return text.str();
    }

    void write(const Pose& pose) {
        const auto& [at, turn] = std::pair(pose.Pos(), pose.Rot());
        out_.OpenElement("pose");
        out_.PushAttribute("rotation_format", "quat_xyzw");
        out_.PushText(text_of({at.X(), at.Y(), at.Z(), turn.X(), turn.Y(), turn.Z(), turn.W()}).c_str());
        out_.CloseElement();
    }

    void open(const char* tag, const sdf::ElementPtr& element, const std::string& name) {
        out_.OpenElement(tag);
        out_.PushAttribute("name", name.c_str());
        const sdf::ParamPtr number =
            element->GetAttribute(element->GetName() == "plugin" ? "filename" : "simrob:number");
        write("number", number ? number->GetAsString() : "0");
    }

    /// In its parent's frame, or in the one named.
    Pose resolved(const auto& item, const std::string& frame) {
        Pose pose;
        note(item.SemanticPose().Resolve(pose, frame));
        return pose;
    }

    void write_link(const sdf::Link& link, const std::string& scope, const Pose& frame, bool is_static) {
        open("link", link.Element(), scope + link.Name());
        write(frame * resolved(link, "__model__"));
        write("static", is_static ? "1" : "0");
        for (std::uint64_t i = 0; i < link.VisualCount(); ++i) {
            const sdf::Visual& part = *link.VisualByIndex(i);
            open("part", part.Element(), "");
            write(resolved(part, ""));
            out_.CloseElement();
        }
        out_.CloseElement();
    }

    void write_joint(const sdf::Joint& joint, const std::string& scope, const Pose& frame) {
        open("joint", joint.Element(), scope + joint.Name());
        write(frame * resolved(joint, "__model__"));
        std::string link;
        note(joint.ResolveParentLink(link));
        write("parent", link == "world" ? "" : scope + link);
        note(joint.ResolveChildLink(link));
        write("child", scope + link);
        for (const unsigned number : {0U, 1U}) {
            if (joint.Axis(number) == nullptr) continue;
            Vector axis;
            note(joint.Axis(number)->ResolveXyz(axis));
            write(number == 0 ? "axis" : "axis2", text_of({axis.X(), axis.Y(), axis.Z()}));
        }
        out_.CloseElement();
    }

    void write_contents(const sdf::Model& model, const std::string& scope, const Pose& frame, bool is_in_static) {
        const bool is_static = is_in_static || model.Static();
        for (std::uint64_t i = 0; i < model.LinkCount(); ++i) {
            write_link(*model.LinkByIndex(i), scope, frame, is_static);
        }
        for (std::uint64_t i = 0; i < model.JointCount(); ++i) {
            write_joint(*model.JointByIndex(i), scope, frame);
        }
        for (auto child = model.Element()->GetFirstElement(); child; child = child->GetNextElement("")) {
            if (child->GetName() != "plugin") continue;
            open("plugin", child, "");
            out_.CloseElement();
        }
        for (std::uint64_t i = 0; i < model.ModelCount(); ++i) {
            const sdf::Model& nested = *model.ModelByIndex(i);
            write_contents(nested, scope + nested.Name() + "::", frame * resolved(nested, "__model__"), is_static);
        }
    }

    tinyxml2::XMLPrinter out_;
    bool has_failed_ = false;
    std::array<std::string, 3> failure_;  ///< the file's number, the line and the message
};

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    try {
        sdf::Root root;
        FlatWriter writer;
        writer.note(root.Load(arguments[1]));
        if (!writer.has_failed() && root.Model() != nullptr) writer.write_top(*root.Model(), false);
        const sdf::World* world = writer.has_failed() ? nullptr : root.WorldByIndex(0);
        for (std::uint64_t i = 0; world != nullptr && i < world->ModelCount(); ++i) {
            writer.write_top(*world->ModelByIndex(i), true);
        }
        return std::ofstream(arguments[2]) << writer.finish() << std::flush ? 0 : 1;
    } catch (...) {
        std::fputs("libsdformat threw an exception\n", stderr);
        return 1;
    }
}
