#pragma once

#include "model/name_list.hpp"
