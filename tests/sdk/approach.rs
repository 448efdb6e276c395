//! Drives up to a wall and stops. It uses no header and no crate: its declarations follow docs/sdk.md.
//! Structs that the host fills in are declared only as far as they are read.

use std::ffi::{c_char, c_void};
use std::mem::size_of;
use std::ptr::null;

const ABI_VERSION: u32 = 1;
const TURN: u32 = 2;
const RUNNING: i32 = 0;
const DONE: i32 = 1;

#[repr(C)]
struct Context {
    size: u32,
    host: *const Host,
}

#[repr(C)]
struct Host {
    size: u32,
    get_sensors: unsafe extern "C" fn(*mut Context) -> *const c_void,
    send_command: unsafe extern "C" fn(*mut Context, *const Command),
    send_report: unsafe extern "C" fn(*mut Context, *const Report),
    find_reading: unsafe extern "C" fn(*mut Context, *const c_char) -> *const Reading,
    find_param: unsafe extern "C" fn(*mut Context, *const c_char) -> *const Param,
}

#[repr(C)]
struct Reading {
    size: u32,
    value_count: u32,
    sensor: *const c_void,
    values: *const f64,
}

#[repr(C)]
struct Param {
    size: u32,
    number_count: u32,
    name: *const c_char,
    numbers: *const f64,
}

#[repr(C)]
struct Command {
    size: u32,
    form: u32,
    speed: f64,
    steer: f64,
    turn_rate: f64,
    wheel_count: u32,
    wheel_speeds: *const f64,
    actuation_count: u32,
    actuations: *const *const c_void,
}

#[repr(C)]
struct Report {
    size: u32,
    state: *const c_char,
    value_count: u32,
    drawing_count: u32,
    values: *const *const c_void,
    drawings: *const *const c_void,
}

#[repr(C)]
struct ParamSpec {
    size: u32,
    name: *const c_char,
    kind: *const c_char,
    default_value: *const c_char,
    help: *const c_char,
}

#[repr(C)]
struct Plugin {
    abi_version: u32,
    size: u32,
    summary: *const c_char,
    param_count: u32,
    params: &'static [&'static ParamSpec; 1],
    create: Option<unsafe extern "C" fn(*mut Context) -> *mut c_void>,
    step: unsafe extern "C" fn(*mut Context, *mut c_void) -> i32,
    destroy: Option<unsafe extern "C" fn(*mut c_void)>,
}

// Its pointers lead only to constants.
unsafe impl Sync for Plugin {}

macro_rules! text {
    ($literal:literal) => {
        concat!($literal, "\0").as_ptr().cast::<c_char>()
    };
}

unsafe extern "C" fn step(context: *mut Context, _state: *mut c_void) -> i32 {
    let host = &*(*context).host;
    let scan = &*(host.find_reading)(context, text!("scan"));
    let gap = *(*(host.find_param)(context, text!("gap"))).numbers;
    let arrived = *scan.values.add(scan.value_count as usize / 2) < gap;

    let command = Command {
        size: size_of::<Command>() as u32,
        form: TURN,
        speed: 0.4,
        steer: 0.0,
        turn_rate: 0.0,
        wheel_count: 0,
        wheel_speeds: null(),
        actuation_count: 0,
        actuations: null(),
    };
    (host.send_command)(context, &command);
    let report = Report {
        size: size_of::<Report>() as u32,
        state: if arrived { text!("arrived") } else { text!("driving") },
        value_count: 0,
        drawing_count: 0,
        values: null(),
        drawings: null(),
    };
    (host.send_report)(context, &report);
    if arrived { DONE } else { RUNNING }
}

static PLUGIN: Plugin = Plugin {
    abi_version: ABI_VERSION,
    size: size_of::<Plugin>() as u32,
    summary: text!("Stops at a wall"),
    param_count: 1,
    params: &[&ParamSpec {
        size: size_of::<ParamSpec>() as u32,
        name: text!("gap"),
        kind: text!("length"),
        default_value: text!("2"),
        help: text!("Where to stop"),
    }],
    create: None,
    step,
    destroy: None,
};

#[no_mangle]
extern "C" fn simrob_plugin() -> *const Plugin {
    &PLUGIN
}
